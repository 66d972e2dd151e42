"""Where a piece of work runs, and where it is kept."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from fiftytwo.files import StrPath

if TYPE_CHECKING:
    from fiftytwo.jobs.cluster import Cluster
    from fiftytwo.jobs.folder import Job

Client = Any  # a `distributed.Client`, which only the extra `cluster` provides


class Site(NamedTuple):
    """`Site()` is this machine's threads, with nothing kept."""

    cluster: "Cluster | None" = None
    job: "Job | None" = None

    @property
    def without_job(self) -> "Site":
        """For work whose results a job keeps in some other form."""
        return Site(self.cluster)


HERE = Site()


@contextmanager
def open_site(job: StrPath | None, client: Client) -> Iterator[Site]:
    """The site that a library call's `job` and `client` describe."""
    with ExitStack() as stack:
        site = HERE
        if client is not None:
            from fiftytwo.jobs.cluster import Cluster

            site = site._replace(cluster=Cluster(client))
        if job is not None:
            from fiftytwo.jobs.folder import Job

            site = site._replace(job=stack.enter_context(Job(job)))
        yield site
