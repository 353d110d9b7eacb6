"""Reading and writing small files without following a link or leaving a torn file."""

from __future__ import annotations

import os

from superlearn.live.base.system import OPEN_FLAGS


def read(path: str, limit: int = 1 << 20, *, follow: bool = False, from_end: bool = False) -> bytes:
    """The first or last `limit` bytes of a file, or nothing when it can't be read."""
    flags = OPEN_FLAGS & ~getattr(os, "O_NOFOLLOW", 0) if follow else OPEN_FLAGS
    try:
        descriptor = os.open(path, os.O_RDONLY | flags)
    except OSError:
        return b""
    try:
        size = os.fstat(descriptor).st_size
        if from_end and size > limit:
            os.lseek(descriptor, -limit, os.SEEK_END)
        return os.read(descriptor, min(limit, size))
    except OSError:
        return b""
    finally:
        os.close(descriptor)


def first_line(path: str) -> str:
    return os.fsdecode(read(path, 4096).partition(b"\n")[0]).strip()


def named_in(folder: str, name: str) -> str:
    """The path that one of git's files gives. Without that file, `folder` itself."""
    return os.path.realpath(
        os.path.join(folder, first_line(os.path.join(folder, name)).removeprefix("gitdir:").strip())
    )


def size(path: str) -> int:
    try:
        return os.lstat(path).st_size
    except OSError:
        return 0


def stamp(path: str) -> str:
    """A value that changes when a file does, or when a folder gains or loses one; "" where there is none."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_size}"


def names(folder: str) -> list[str]:
    """The sorted names in a folder, or none when it is missing or a link."""
    try:
        return [] if os.path.islink(folder) else sorted(os.listdir(folder))
    except OSError:
        return []


def append_lines(path: str, lines: bytes) -> None:
    """Add whole lines in one write, on a line of their own even after a torn last line."""
    descriptor = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT | OPEN_FLAGS, 0o600)
    try:
        if os.fstat(descriptor).st_size:
            os.lseek(descriptor, -1, os.SEEK_END)
            if os.read(descriptor, 1) != b"\n":
                lines = b"\n" + lines
        os.write(descriptor, lines)
    finally:
        os.close(descriptor)


def replace(path: str, data: bytes, *, mode: int = 0o600, sync: bool = False) -> None:
    """Write aside, then rename."""
    folder = os.path.dirname(path)
    aside = os.path.join(folder, f".superlearn-{os.urandom(6).hex()}.tmp")
    try:
        with open(os.open(aside, os.O_WRONLY | os.O_CREAT | os.O_EXCL | OPEN_FLAGS, mode), "wb") as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        os.replace(aside, path)
    except BaseException:
        remove(aside)
        raise


def remove(path: str) -> None:
    try:
        os.unlink(path)
    except FileNotFoundError:
        return
