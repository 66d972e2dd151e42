"""A program in a pseudo-console of Windows, with as much of `pexpect.spawn` as the tests use."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from ctypes import byref, wintypes
from queue import Empty, SimpleQueue
from threading import Thread

import pexpect
from pexpect.spawnbase import SpawnBase

from tests.support import WINE

if sys.platform == "win32":
    from msvcrt import get_osfhandle

_PSEUDO_CONSOLE, _EXTENDED, _UNICODE = 0x20016, 0x80000, 0x400

# A shell's part. Without it, a program may be left with our streams and not the console's.
_SHELL = """
import os, signal, subprocess, sys
signal.signal(signal.SIGINT, lambda *_: None)
keys, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
sys.exit(subprocess.call(sys.argv[1:], stdin=keys, stdout=screen, stderr=screen))
"""
_PRESS = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1])), ctypes.WinError()
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0), ctypes.WinError()
"""


def send_ctrl_c(pid):
    """To all that share this process's console, as the key does."""
    subprocess.run([sys.executable, "-c", _PRESS, str(pid)], check=True)


class _Startup(ctypes.Structure):
    """STARTUPINFOEXW."""

    _fields_ = (
        ("size", wintypes.DWORD),
        ("names", wintypes.LPVOID * 3),
        ("window", wintypes.DWORD * 8),
        ("reserved", wintypes.LPVOID * 2),
        ("streams", wintypes.HANDLE * 3),
        ("attributes", wintypes.LPVOID),
    )


class PseudoConsole(SpawnBase):
    def __init__(self, command, cwd, env, timeout, columns):
        super().__init__(timeout=timeout, encoding="utf-8")
        self._kernel = ctypes.windll.kernel32
        (keys, self._keys), (self._screen, screen) = os.pipe(), os.pipe()
        ends = [wintypes.HANDLE(get_osfhandle(end)) for end in (keys, screen)]
        self._console = wintypes.HANDLE()
        size = 24 << 16 | columns
        assert not self._kernel.CreatePseudoConsole(size, *ends, 0, byref(self._console))
        self._process, self.pid = self._start([sys.executable, "-c", _SHELL, *command], cwd, env)
        self._job = wintypes.HANDLE(self._kernel.CreateJobObjectW(None, None))
        assert self._kernel.AssignProcessToJobObject(self._job, self._process)
        os.close(keys)
        os.close(screen)
        self._said = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()
        Thread(target=self._watch, daemon=True).start()

    def _start(self, command, cwd, env):
        kernel, size = self._kernel, ctypes.c_size_t
        attributes = ctypes.create_string_buffer(256)
        assert kernel.InitializeProcThreadAttributeList(attributes, 1, 0, byref(size(256)))
        console = (size(_PSEUDO_CONSOLE), self._console, size(8))
        assert kernel.UpdateProcThreadAttribute(attributes, 0, *console, None, None)
        startup = _Startup(ctypes.sizeof(_Startup))
        startup.attributes = ctypes.addressof(attributes)
        line = ctypes.create_unicode_buffer(subprocess.list2cmdline(command))
        variables = ctypes.create_unicode_buffer("".join(f"{k}={v}\0" for k, v in env.items()))
        made = (wintypes.HANDLE * 3)()  # the process, its thread, and their two numbers
        how = (False, _EXTENDED | _UNICODE, variables, cwd)
        assert kernel.CreateProcessW(None, line, None, None, *how, byref(startup), made)
        return wintypes.HANDLE(made[0]), made[2] & 0xFFFFFFFF

    def _listen(self):
        with os.fdopen(self._screen, "rb", buffering=0) as screen:
            while data := screen.read(4096):
                self._said.put(data)

    def _watch(self):
        status = wintypes.DWORD()
        self._kernel.WaitForSingleObject(self._process, -1)
        self._kernel.GetExitCodeProcess(self._process, byref(status))
        self.exitstatus = status.value
        time.sleep(1)  # for its last words, which Wine would drop
        self._said.put(b"")
        self._kernel.ClosePseudoConsole(self._console)

    def read_nonblocking(self, size=1, timeout=None):
        try:
            data = self._said.get(timeout=timeout)
        except Empty:
            raise pexpect.TIMEOUT("the program says nothing") from None
        if not data:
            self._said.put(data)
            raise pexpect.EOF("the program has ended")
        return self._decoder.decode(data)

    def send(self, text):
        os.write(self._keys, text.encode())

    def sendline(self, text):
        self.send(text + "\r")

    def sendintr(self):
        if WINE:  # where that key closes the console, and the event does not cut a read short
            send_ctrl_c(self.pid)
            self.send("\r")
        else:
            self.send("\x03")

    def wait(self):
        while self.exitstatus is None:
            time.sleep(0.02)
        return self.exitstatus

    def kill(self, number):
        self._kernel.TerminateJobObject(self._job, number)

    def close(self, force=True):
        self.kill(signal.SIGTERM)
        self.wait()
