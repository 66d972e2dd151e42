"""A real terminal, and a real Ctrl-C: a pseudo-terminal here, or a pseudo-console on Windows."""

import os
import signal
import subprocess

import pexpect

from tests.pseudo_console import PseudoConsole, send_ctrl_c
from tests.support import WINDOWS

# For `Popen`. On Windows, Ctrl-C goes to everything that shares a console.
INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}


def press_ctrl_c(process):
    if WINDOWS:
        send_ctrl_c(process.pid)
    else:
        process.send_signal(signal.SIGINT)


def spawn(program, arguments=(), *, cwd=None, env=None, timeout=60, wide=False):
    """`env` adds to the environment, from which the wishes for colour are taken out.

    A console of Windows breaks long lines, unless it is `wide`.
    """
    usual = {name: text for name, text in os.environ.items() if "COLOR" not in name}
    env = usual | {"TERM": "xterm"} | (env or {})
    words = list(map(str, arguments))
    if WINDOWS:
        return PseudoConsole(
            [program, *words], cwd and str(cwd), env, timeout, 16000 if wide else 80
        )
    return pexpect.spawn(program, words, cwd=cwd, env=env, encoding="utf-8", timeout=timeout)
