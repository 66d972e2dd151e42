"""Where Windows differs from other systems, in its files and its consoles."""

import errno
import os
import re
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

IN_USE = "another program has it open"

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import byref, wintypes

    _FORBIDDEN = re.compile(r'[<>:"|?*\0-\x1f]')
    _SHARING_VIOLATION = 32
    _DELETE, _GENERIC_READ, _GENERIC_WRITE = 1 << 16, 1 << 31, 1 << 30
    _SHARE_ALL, _CREATE_NEW, _OPEN_EXISTING = 7, 1, 3
    _TOKEN_QUERY, _TOKEN_USER = 8, 1
    _VIRTUAL_TERMINAL = 4
    # Virus scanners and indexers hold each new file for a moment, so we wait for them.
    _PAUSES = (0, 0.01, 0.03, 0.1, 0.3, 0.6, 1.0)

    class _Security(ctypes.Structure):
        _fields_ = (
            ("size", wintypes.DWORD),
            ("descriptor", wintypes.LPVOID),
            ("inherited", wintypes.BOOL),
        )

    @cache
    def _library(name: str) -> Any:
        return ctypes.WinDLL(name, use_last_error=True)

    def _must(succeeded: object) -> None:
        if not succeeded:
            raise ctypes.WinError(ctypes.get_last_error())

    def _create_file(path: str, access: int, security: Any, creation: int) -> wintypes.HANDLE:
        create = _library("kernel32").CreateFileW
        create.restype = ctypes.c_ssize_t
        handle = create(path, wintypes.DWORD(access), _SHARE_ALL, security, creation, 0, None)
        _must(handle != -1)
        return wintypes.HANDLE(handle)

    def _user() -> str:
        """The security identifier of whoever runs this."""
        kernel, advapi = _library("kernel32"), _library("advapi32")
        token, text = wintypes.HANDLE(), wintypes.LPWSTR()
        user = (wintypes.LPVOID * 64)()  # a pointer to the identifier, and room for it
        _must(advapi.OpenProcessToken(wintypes.HANDLE(-1), _TOKEN_QUERY, byref(token)))
        try:
            size = wintypes.DWORD(ctypes.sizeof(user))
            _must(advapi.GetTokenInformation(token, _TOKEN_USER, user, size, byref(size)))
            _must(advapi.ConvertSidToStringSidW(wintypes.LPVOID(user[0]), byref(text)))
            return str(text.value)
        finally:
            kernel.LocalFree(text)
            kernel.CloseHandle(token)

    def create_private(path: str) -> int:
        """The descriptor of a new file that only its owner can open.

        A mode means nothing here, so the file gets an access list that inherits nothing. A server
        may know the user by another identifier, so the list names the file's owner as well.
        """
        rights, descriptor = f"D:P(A;;FA;;;{_user()})(A;;FA;;;S-1-3-4)", wintypes.LPVOID()
        parse = _library("advapi32").ConvertStringSecurityDescriptorToSecurityDescriptorW
        _must(parse(rights, 1, byref(descriptor), None))
        try:
            security = _Security(ctypes.sizeof(_Security), descriptor, False)
            handle = _create_file(path, _GENERIC_WRITE, byref(security), _CREATE_NEW)
        finally:
            _library("kernel32").LocalFree(descriptor)
        return msvcrt.open_osfhandle(handle.value or 0, os.O_WRONLY | os.O_NOINHERIT)

    def forbidden_character(name: str) -> str | None:
        """One that no file's name may hold. After a colon, NTFS would hide what is written."""
        found = _FORBIDDEN.search(name)
        return found[0] if found else None

    def open_to_read(path: Path) -> IO[bytes]:
        """Unlike `open`, this lets the file be replaced meanwhile, as by our own output."""

        def opener(name: str, flags: int) -> int:
            try:
                handle = _create_file(name, _GENERIC_READ, None, _OPEN_EXISTING)
            except OSError as error:
                if error.winerror == _SHARING_VIOLATION:
                    raise OSError(error.errno, IN_USE) from None
                number = errno.EISDIR if path.is_dir() else error.errno or 0
                raise OSError(number, os.strerror(number)) from None
            return msvcrt.open_osfhandle(handle.value or 0, flags)

        return open(path, "rb", opener=opener)

    def is_in_use(path: Path) -> bool:
        """Whether some program keeps holding the file, so that it cannot be replaced."""
        for pause in _PAUSES:
            time.sleep(pause)
            try:
                handle = _create_file(str(path), _DELETE, None, _OPEN_EXISTING)
            except OSError as error:
                if error.winerror == _SHARING_VIOLATION:
                    continue
            else:
                _library("kernel32").CloseHandle(handle)
            return False
        return True

    def replace(source: Path, target: Path) -> None:
        for pause in _PAUSES:
            time.sleep(pause)
            with suppress(PermissionError):
                return _replace(source, target)
        return _replace(source, target)

    def _replace(source: Path, target: Path) -> None:
        try:
            source.replace(target)
        except PermissionError:
            if not target.is_file():
                raise
            # A file that is being read cannot be replaced, but it may let itself be moved.
            old = target.rename(source.with_name(f"{source.name}.old"))
            try:
                source.rename(target)
            except BaseException:
                old.rename(target)
                raise
            with suppress(OSError):
                old.chmod(0o666)
                old.unlink()

    def _console(stream: IO[Any]) -> tuple[wintypes.HANDLE, int] | None:
        if not stream.isatty():
            return None
        handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno())), wintypes.DWORD()
        is_console = _library("kernel32").GetConsoleMode(handle, byref(mode))
        return (handle, mode.value) if is_console else None

    def is_terminal(stream: IO[Any]) -> bool:
        """`isatty` is true of NUL too."""
        return _console(stream) is not None

    def allow_escapes(stream: IO[Any]) -> bool:
        """Whether it is a terminal that obeys escape sequences. A console must be asked to."""
        if not (console := _console(stream)):
            return False
        handle, mode = console
        return bool(_library("kernel32").SetConsoleMode(handle, mode | _VIRTUAL_TERMINAL))

else:

    def create_private(path: str) -> int:
        return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)

    def forbidden_character(name: str) -> str | None:
        return "\0" if "\0" in name else None

    def open_to_read(path: Path) -> IO[bytes]:
        return path.open("rb")

    def is_in_use(path: Path) -> bool:
        return False

    def replace(source: Path, target: Path) -> None:
        source.replace(target)

    def is_terminal(stream: IO[Any]) -> bool:
        return stream.isatty()

    def allow_escapes(stream: IO[Any]) -> bool:
        return stream.isatty()
