"""What runs on a cluster's workers.

Every release must keep the names `build` and `run_task`, and the first argument of `run_task`:
they are how a client finds out that a worker has another release.
"""

import pickle
import time
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from fiftytwo.errors import FiftyTwoError
from fiftytwo.jobs.manifest import release


class Done(NamedTuple):
    """The results of a task's chunks, as far as any that raised `error`."""

    results: list[Any]
    error: FiftyTwoError | None
    seconds: float


@cache
def build() -> str:
    """The release, and a digest of its source, since two clones can differ under one number."""
    package, digest = Path(__file__).parent.parent, sha256()
    for path in sorted(package.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{release()} (source {digest.hexdigest()[:8]})"


def mismatch(who: str, theirs: str, ours: str) -> FiftyTwoError:
    return FiftyTwoError(
        f"{who} has fiftytwo {theirs}, but this is {ours}. Another version could give other "
        "rows: install the same one everywhere, and start the workers again"
    )


def run_task(client_build: str, work: bytes, chunks: bytes) -> bytes:
    """Run some chunks. Both ways go as bytes, which spares Dask a search through every row."""
    if client_build != build():  # a worker may have joined since the client checked
        raise mismatch("a worker", build(), client_build)
    function, results, error = _loaded(work), [], None
    started = time.perf_counter()
    try:
        for chunk in pickle.loads(chunks):
            results.append(function(chunk))
    except FiftyTwoError as raised:
        error = raised
    return pickle.dumps(Done(results, error, time.perf_counter() - started))


@lru_cache(maxsize=8)
def _loaded(work: bytes) -> Any:
    """Kept from task to task, since a plan's tables take a while to prepare."""
    return pickle.loads(work)
