"""How the library reads and writes files."""

import re
import stat
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from superlearn.live.base import files
from superlearn.live.base.redact import without_private
from superlearn.live.base.text import plain_newlines
from superlearn.pages.errors import SuperlearnError

TEXT_LIMIT = 16 << 20
_IN_USE = (5, 32)  # Windows can't replace a file that a hook is reading
# Each further code page would take some short Windows-1252 texts for its own.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1251", "gb18030", "big5", "cp949", "cp932", "euc-jp"),
)


def encoding_of(data: bytes) -> str:
    import chardet  # slow to import, and most commands find their pages parsed already

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def text_of(data: bytes, errors: str = "strict") -> str:
    """Bytes as an editor saved them, with plain newlines."""
    return plain_newlines(data.decode(encoding_of(data), errors))


def plain_text(text: str) -> str:
    """Without what copying from a terminal or a web page adds, or private spans, which may hold whole rules."""
    return unicodedata.normalize("NFC", re.sub(r"\x1b\[[\d;]*m", "", without_private(text)).replace("\xa0", " "))


def read_text(path: Path, limit: int = TEXT_LIMIT) -> str:
    """A text file in any common encoding, with plain newlines."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SuperlearnError(f"{path}: is not a regular file")
        if status.st_size > limit:
            raise SuperlearnError(f"{path}: is {status.st_size:,} bytes, over the limit of {limit:,}")
        text = text_of(path.read_bytes())
    except OSError as error:
        raise SuperlearnError(f"{path}: {error.strerror}") from error
    except UnicodeError as error:
        raise SuperlearnError(f"{path}: is not text in a known encoding; save it as UTF-8") from error
    if "\0" in text:
        raise SuperlearnError(f"{path}: holds binary data, not text")
    return text


def write_file(path: Path, content: str | bytes, *, mode: int = 0o644, sync: bool = True) -> bool:
    """Replace a file atomically, keeping its mode. A link is replaced, not followed. False if nothing differed."""
    data = content if isinstance(content, bytes) else content.encode("utf-8", "replace")
    if path.is_file() and not path.is_symlink():
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return False
        mode = stat.S_IMODE(path.stat().st_mode)
    give_up = time.monotonic() + 2
    while True:
        try:
            files.replace(str(path), data, mode=mode, sync=sync)
            return True
        except OSError as error:
            if getattr(error, "winerror", 0) not in _IN_USE or time.monotonic() > give_up:
                raise SuperlearnError(f"{path}: can't be written: {error.strerror}") from error
            time.sleep(0.02)


def refuse_links(path: Path, top: Path) -> Path:
    """`path`, once no part of it below `top` is a symbolic link."""
    for part in (path, *path.parents):
        if part == top:
            break
        if part.is_symlink():
            raise SuperlearnError(f"{part}: is a symbolic link, and superlearn never goes through one")
    return path


class LockBusyError(SuperlearnError):
    pass


@contextmanager
def locked(path: Path, seconds: float) -> Iterator[None]:
    """Hold an OS lock on a file that is never removed. The OS frees it when its holder dies."""
    import portalocker  # slow to import, and most commands only read

    lock = portalocker.Lock(refuse_links(path, path.parent), timeout=seconds, check_interval=0.01)
    try:
        lock.acquire(fail_when_locked=seconds == 0)
    except portalocker.LockException as error:
        raise LockBusyError(f"{path}: another superlearn process holds this lock; try again shortly") from error
    try:
        yield
    finally:
        lock.release()
