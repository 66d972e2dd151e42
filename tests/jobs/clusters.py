"""A real Dask scheduler and worker processes, on loopback alone. The benchmark uses it too."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress

# Even without its dashboard, Dask serves a few pages, by default on every interface.
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_until(condition, seconds=180):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


class LoopbackCluster:
    def __init__(self, folder, workers=2):
        self._folder = folder
        self._started = []
        self._count = workers
        self.client = None

    def __enter__(self):
        from distributed import Client

        try:
            file = self._folder / "scheduler.json"
            self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
            self.address = wait_until(lambda: _address(file))
            self.workers = [self.add_worker() for _ in range(self._count)]
            self.client = Client(self.address, timeout=120, set_as_default=False)
            self.wait_for(self._count)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            if self.client:
                self.client.close()
        finally:
            for process in self._started:
                process.kill()
                process.wait()

    def add_worker(self, **environment):
        options = ("--nthreads", "1", "--no-nanny", "--local-directory", self._folder)
        name = ("--name", len(self._started))
        return self._start("worker", self.address, *options, *name, **environment)

    def wait_for(self, workers):
        wait_until(lambda: len(self.client.nthreads()) == workers)

    def is_busy(self, worker):
        """Whether the scheduler has given that process something to do."""
        name = str(self._started.index(worker))
        workers = self.client.scheduler_info()["workers"]
        tasks = self.client.processing()
        return any(str(it["name"]) == name and tasks.get(at) for at, it in workers.items())

    def _start(self, *arguments, **environment):
        with (self._folder / f"process-{len(self._started)}.log").open("wb") as log:
            command = [sys.executable, "-m", "dask", *map(str, arguments), *_LOOPBACK]
            process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self._folder, env=os.environ | environment
            )
        self._started.append(process)
        return process


def _address(file):
    with suppress(OSError, ValueError):
        return json.loads(file.read_text())["address"]
    return None
