"""One file's new text, as bytes to write and as a patch that `git apply` accepts."""

import base64
import hashlib
import re
import string
import zlib
from dataclasses import dataclass
from functools import cached_property

from superlearn.proposals.findings.project_file import ProjectFile, shared_ends

_CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True)
class Edit:
    file: ProjectFile
    text: str
    executable: bool = False  # if the file is new

    @cached_property
    def data(self) -> bytes:
        return self.file.with_text(self.text)

    def patch(self) -> str:
        """A patch is UTF-8 text, so a file in another encoding gets one of git's binary patches."""
        before, name = self.file.data, self.file.name
        header = f"diff --git {_quoted('a/' + name)} {_quoted('b/' + name)}\n"
        if before is None:
            header += f"new file mode {'100755' if self.executable else '100644'}\n"
        if self.file.encoding == "utf-8":
            return header + self._hunk((before or b"").decode(), self.data.decode())
        return (
            f"{header}index {_blob_id(before or b'')}..{_blob_id(self.data)}\nGIT binary patch\n{_literal(self.data)}\n"
        )

    def preview(self) -> str:
        """The same change for a person to read."""
        return self._hunk(self.file.text, self.text)

    def _hunk(self, before: str, after: str) -> str:
        old, new = _LINE.findall(before), _LINE.findall(after)
        head, tail = shared_ends(old, new)
        start, old_end, new_end = max(head - _CONTEXT, 0), len(old) - tail, len(new) - tail
        above, below = old[start:head], old[old_end : old_end + _CONTEXT]
        parts = ((" ", above), ("-", old[head:old_end]), ("+", new[head:new_end]), (" ", below))
        lines = (mark + line for mark, part in parts for line in part)
        body = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
        old_range, new_range = (
            f"{start + bool(size)},{size}" for size in (end - start + len(below) for end in (old_end, new_end))
        )
        source = "/dev/null" if self.file.data is None else _labelled(f"a/{self.file.name}")
        return f"--- {source}\n+++ {_labelled(f'b/{self.file.name}')}\n@@ -{old_range} +{new_range} @@\n{body}"


def _quoted(name: str) -> str:
    escaped = name.replace("\\", "\\\\").replace('"', '\\"').replace("\t", "\\t")
    return name if escaped == name else f'"{escaped}"'


def _labelled(name: str) -> str:
    return _quoted(name) + "\t" * (" " in name)


def _blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()


def _literal(data: bytes) -> str:
    packed, lengths = zlib.compress(data), string.ascii_uppercase + string.ascii_lowercase
    chunks = (packed[at : at + len(lengths)] for at in range(0, len(packed), len(lengths)))
    lines = "".join(f"{lengths[len(chunk) - 1]}{base64.b85encode(chunk, pad=True).decode()}\n" for chunk in chunks)
    return f"literal {len(data)}\n{lines}"
