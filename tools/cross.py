"""Checking other systems from Linux. Everything is kept under build/.

python -m tools.cross windows [PYTEST ARGUMENTS]   build the wheel, and test it under Wine
python -m tools.cross windows-quick                the same, with the tests of what differs
python -m tools.cross macos                        compile the kernel for Arm
"""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from concurrent.futures import ThreadPoolExecutor
from difflib import unified_diff
from pathlib import Path
from typing import Any

import nanobind

from tools import compiler

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
VERSION, DIGITS = sysconfig.get_python_version(), sysconfig.get_config_var("py_version_nodot")
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]

# pip judges markers by the system that it runs on, so it leaves out what only Windows needs.
_FOR_TESTS = ["colorama", "httpx", "hypothesis", "pexpect", "pytest", "tzdata"]
_FOR_ALL_TESTS = [*_FOR_TESTS, "distributed", "duckdb", "playwright", "pyarrow", "scipy"]
_QUICK = ["tests/test_systems.py", "tests/test_files.py", "tests/freecell/saves"]


def windows(*arguments: str, packages: list[str] = _FOR_ALL_TESTS) -> None:
    python = _conda_python("win-64")
    wheel = _windows_wheel(python)
    if platform.machine() != "x86_64":
        print(f"{wheel.name} is built, but Wine can run it only on an x86-64 processor.")
        return
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    _install_for_windows(python, [*project["dependencies"], *packages])
    exe = python / "python.exe"
    try:
        if not (python / "Lib/site-packages/pip").exists():
            _wine(python, "winecfg", "-v", "win10")
            _wine(python, exe, "-m", "ensurepip")
        only_it = ["--no-index", "--no-deps", "--force-reinstall", "--no-compile"]
        _wine(python, exe, "-m", "pip", "--isolated", "--quiet", "install", *only_it, wheel)
        _compare_seeded_results(python)
        _wine(python, exe, "-X", "utf8", "-m", "pytest", "-p", "no:cacheprovider", *arguments)
    finally:
        if shutil.which("wineserver"):
            subprocess.run(["wineserver", "--kill"], env=_wine_settings(python))


def windows_quick(*arguments: str) -> None:
    windows(*_QUICK, *arguments, packages=_FOR_TESTS)


def _compare_seeded_results(python: Path) -> None:
    script = ROOT / "tools/seeded.py"
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as linux:
        there = _wine(python, python / "python.exe", script, stdout=subprocess.PIPE).splitlines()
        here = linux.communicate()[0].splitlines()
    if linux.returncode or here != there:
        sys.exit("\n".join(unified_diff(here, there, "Linux", "Windows", lineterm="")))
    print(f"{len(here)} seeded results are the same on Windows as here.")


def macos() -> None:
    headers = _conda_python("osx-arm64", "--no-deps") / f"include/python{VERSION}"
    command = [compiler.zig(), "c++", "-target", "aarch64-macos.12.0", "-std=c++20", "-O0", "-g0"]
    command += ["-Wall", "-Wextra", "-Werror"]
    command += ["-isystem", headers, "-isystem", nanobind.include_dir()]
    sources = sorted(ROOT.glob("kernel/*/*.cpp"))

    def translate(source: Path) -> None:
        _run(
            *command, "-c", source, "-o", BUILD / f"osx-arm64/{source.parent.name}-{source.stem}.o"
        )

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(translate, sources))
    print(f"The kernel's {len(sources)} files compile for macOS on Arm.")


def _conda_python(system: str, *options: str) -> Path:
    folder = BUILD / system / f"python{VERSION}"
    if not (folder / ".whole").exists():
        shutil.rmtree(folder, ignore_errors=True)
        source = ["--platform", system, "--override-channels", "--channel", "conda-forge"]
        _run("micromamba", "create", "-qy", "-p", folder, *source, *options, f"python={VERSION}")
        if system == "win-64":
            # Its pip is put where Linux would look, and `lib` would hide `Lib` from Wine.
            shutil.rmtree(folder / "lib", ignore_errors=True)
            (folder / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # it crashes Wine 8
        (folder / ".whole").touch()
    return folder


def _windows_wheel(python: Path) -> Path:
    tag, folder = f"cp{DIGITS}-cp{DIGITS}-win_amd64", python.parent
    defined = {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_SYSTEM_PROCESSOR": "AMD64",
        "FIFTYTWO_WERROR": "ON",
        "NB_SUFFIX": f".cp{DIGITS}-win_amd64.pyd",
        "SKBUILD_SOABI": f"cp{DIGITS}-win_amd64",
        "Python_INCLUDE_DIR": python / "include",
        "Python_LIBRARY": python / f"libs/python{DIGITS}.lib",
    }
    options = [f"-Ccmake.define.{name}={value}" for name, value in defined.items()]
    options += [f"-Cwheel.tags={tag}", f"-Cbuild-dir={folder}/cmake{VERSION}"]
    settings = os.environ | compiler.zig_settings("x86_64-windows-gnu")
    _run(
        *PIP,
        "wheel",
        "--no-build-isolation",
        "--no-deps",
        *options,
        "-w",
        folder,
        ROOT,
        env=settings,
    )
    return max(folder.glob(f"fiftytwo-*-{tag}.whl"), key=lambda wheel: wheel.stat().st_mtime)


def _install_for_windows(python: Path, wanted: list[str]) -> None:
    pins = ROOT / "constraints.txt"
    stamp = python / ".installed"
    asked = {*wanted, *pins.read_text("utf-8").splitlines()}
    if not (stamp.exists() and asked <= set(stamp.read_text("utf-8").splitlines())):
        shutil.rmtree(site := python / "Lib/site-packages")
        system = ["--platform", "win_amd64", "--only-binary", ":all:", "--no-compile"]
        _run(*PIP, "install", "--target", site, *system, "-c", pins, *wanted)
        stamp.write_text("\n".join(asked), "utf-8")


def _wine_settings(python: Path) -> dict[str, str]:
    # The tests that need Linux's programs must be free to skip.
    inherited = {name: value for name, value in os.environ.items() if name != "FIFTYTWO_NO_SKIPS"}
    return inherited | {
        "LC_ALL": "C.UTF-8",
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's C library. Nothing needs .NET or a browser.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=",
        "WINEPATH": f"Z:{python};Z:{python}/Library/bin",
        "WINEPREFIX": str(python.with_name("wine")),
    }


def _wine(python: Path, *command: object, **options: Any) -> str:
    """Python's streams must be pipes there, whatever ours are."""
    words = [f"Z:{word}" if isinstance(word, Path) else str(word) for word in command]
    relay = '"$@" 2>&1 </dev/null | cat; exit "${PIPESTATUS[0]}"'
    _need("wine")
    return _run("bash", "-c", relay, "wine", "wine", *words, env=_wine_settings(python), **options)


def _need(program: str) -> None:
    if not shutil.which(program):
        sys.exit(f"{program} is needed: see docs/installing.md")


def _run(*command: object, **options: Any) -> str:
    _need(str(command[0]))
    done = subprocess.run(list(map(str, command)), cwd=ROOT, text=True, **options)
    if done.returncode:
        print(done.stdout or "", end="")
        sys.exit(done.returncode)
    return done.stdout or ""


if __name__ == "__main__":
    checks = {"windows": windows, "windows-quick": windows_quick, "macos": macos}
    checks[sys.argv[1]](*sys.argv[2:])
