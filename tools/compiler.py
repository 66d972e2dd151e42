"""Choosing the kernel's compiler: the system's if it will do, or else Zig's Clang from PyPI."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from functools import cache
from importlib.util import find_spec
from pathlib import Path

# Zig's command line changes between releases, so only the one that was tried will do.
ZIG = "ziglang==0.15.2"

_TRIAL = """
#include <bit>
#include <compare>
#include <span>
typedef short Shorts __attribute__((vector_size(16)));
int ones(std::span<const unsigned __int128> words) { return std::popcount(unsigned(words[0])); }
"""


def requirements() -> list[str]:
    """What must be installed before `settings` is asked."""
    return [] if _system_compiler() else [ZIG, "ninja"]


def settings() -> dict[str, str]:
    """The environment that makes CMake use the compiler."""
    found = _system_compiler()
    return {"CXX": found} if found else zig_settings(_own_target())


def zig_settings(target: str) -> dict[str, str]:
    return {
        "CMAKE_GENERATOR": "Ninja",
        "CMAKE_TOOLCHAIN_FILE": Path(__file__).with_name("zig.cmake").resolve().as_posix(),
        "FIFTYTWO_ZIG": zig(),
        "FIFTYTWO_ZIG_TARGET": target,
    }


def zig() -> str:
    spec = find_spec("ziglang")
    if not (spec and spec.origin):
        sys.exit(f"There is no GCC or Clang for C++20 here. Install one, or: pip install {ZIG}")
    return str(Path(spec.origin).with_name("zig.exe" if sys.platform == "win32" else "zig"))


@cache
def _system_compiler() -> str | None:
    if chosen := os.environ.get("CXX"):
        return chosen
    # Visual C++ has no vector types, and MinGW's GCC misaligns them on the stack.
    if sys.platform == "win32":
        return None
    # Without Apple's tools, `c++` is a stub that opens a window to offer them.
    if sys.platform == "darwin" and not _succeeds("xcode-select", "--print-path"):
        return None
    for name in ("c++", "g++", "clang++"):
        if _succeeds(name, "-std=c++20", "-fsyntax-only", "-xc++", "-", given=_TRIAL):
            return shutil.which(name)
    return None


def _succeeds(*command: str, given: str = "") -> bool:
    try:
        return not subprocess.run(command, input=given, text=True, capture_output=True).returncode
    except OSError:
        return False


def _own_target() -> str:
    if sys.maxsize < 1 << 32:
        sys.exit("fiftytwo needs a 64-bit Python.")
    if sys.platform == "win32":  # where an x86 Python may be running on an Arm processor
        return f"{'aarch64' if 'arm' in sysconfig.get_platform() else 'x86_64'}-windows-gnu"
    processor = platform.machine().replace("arm64", "aarch64")
    if sys.platform == "darwin":
        return f"{processor}-macos.12.0"
    return f"{processor}-linux-{'gnu.2.28' if platform.libc_ver()[0] == 'glibc' else 'musl'}"


if __name__ == "__main__":
    print(*requirements())
