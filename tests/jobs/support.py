"""Starting, stopping and damaging jobs."""

import subprocess
from contextlib import closing, contextmanager
from itertools import islice

from tests.jobs.clusters import wait_until
from tests.support import FIFTYTWO, limited
from tests.terminal import INTERRUPTIBLE

# Solving takes no time when each hand is nearly one suit.
EASY = """
predeal north SAKQJT9876 east HAKQJT9876 south DAKQJT9876 west CAKQJT9876
"""


def chunks(job, track=""):
    return sorted((job / "chunks").glob(f"{track}*.jsonl.gz"))


def take(rows, count):
    """Read some rows and then stop, as a program that is interrupted would."""
    with closing(rows):
        return list(islice(rows, count))


def damage(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def short_of_disk(most_bytes):
    """For `preexec_fn`. The system then fails a write in mid-file, as when the disk fills."""
    return limited(FSIZE=most_bytes)


@contextmanager
def started(folder, *arguments, **options):
    """The command, running. Unless its output is read, it stops when the pipe is full."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    options |= INTERRUPTIBLE
    command = [FIFTYTWO, *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, pipesize=4096, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, condition):
    """Let a command that prints its rows go on until the condition holds; return what it gave."""
    lines = []

    def advanced():
        lines.extend(process.stdout.readline() for _ in range(20))
        assert lines[-1], "the command ended too soon: " + process.stderr.read()
        return condition()

    wait_until(advanced)
    return "".join(lines)
