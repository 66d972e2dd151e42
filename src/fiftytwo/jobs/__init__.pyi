from .cluster import connect as connect
from .folder import Job as Job
from .status import JobStatus as JobStatus, job_status as job_status
