"""Running work in numbered chunks: on threads or a cluster, and in a folder that outlasts a crash.

Nothing here knows either game. Programs start jobs with the `job` and `client` arguments of the
calls in `fiftytwo.bridge` and `fiftytwo.freecell`.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fiftytwo.jobs.status import JobStatus, job_status

__all__ = ["JobStatus", "job_status"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """A run on plain threads should not wait for these."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from fiftytwo.jobs import status

        return getattr(status, name)
