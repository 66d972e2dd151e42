"""A real terminal, and a real Ctrl-C: a pseudo-terminal here, or a pseudo-console on Windows."""

import os
import signal
import subprocess
import sys
import time

import pexpect
from pexpect.spawnbase import SpawnBase

from tests.support import WINDOWS

# For `Popen`. On Windows, Ctrl-C goes to everything that shares a console.
INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}

_PRESS = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1])), ctypes.WinError()
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0), ctypes.WinError()
"""


def press_ctrl_c(process):
    if WINDOWS:
        subprocess.run([sys.executable, "-c", _PRESS, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)


def spawn(program, arguments=(), *, cwd=None, env=None, timeout=60):
    """`env` adds to the environment, from which the wishes for colour are taken out."""
    usual = {name: text for name, text in os.environ.items() if "COLOR" not in name}
    env = usual | {"TERM": "xterm"} | (env or {})
    words = list(map(str, arguments))
    if WINDOWS:
        return _Console([program, *words], cwd and str(cwd), env, timeout)
    return pexpect.spawn(program, words, cwd=cwd, env=env, encoding="utf-8", timeout=timeout)


class _Console(SpawnBase):
    """As much of `pexpect.spawn` as the tests use."""

    def __init__(self, command, cwd, env, timeout):
        from winpty import PTY, Backend

        super().__init__(timeout=timeout, encoding="utf-8")
        self._console = PTY(80, 24, backend=Backend.ConPTY)
        variables = "".join(f"{name}={text}\0" for name, text in env.items())
        line = " " + subprocess.list2cmdline(command[1:])
        self._console.spawn(command[0], cmdline=line, cwd=cwd, env=variables)
        self.pid = self._console.pid

    def read_nonblocking(self, size=1, timeout=None):
        """A console's last words can come after its program has ended."""
        started = alive = time.monotonic()
        while not (text := self._console.read(blocking=False)):
            if self._console.isalive():
                alive = time.monotonic()
            elif time.monotonic() > alive + 1:
                raise pexpect.EOF("the program has ended")
            if timeout is not None and time.monotonic() > started + timeout:
                raise pexpect.TIMEOUT("the program says nothing")
            time.sleep(0.02)
        return text

    def send(self, text):
        self._console.write(text)

    def sendline(self, text):
        self.send(text + "\r")

    def sendintr(self):
        self.send("\x03")

    def wait(self):
        while self._console.isalive():
            time.sleep(0.02)
        self.exitstatus = self._console.get_exitstatus()
        return self.exitstatus

    def close(self, force=True):
        if self._console.isalive():
            os.kill(self.pid, signal.SIGTERM)
        self.wait()
