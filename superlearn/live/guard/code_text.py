"""Whether an edit adds one of a page's `avoid.text`: as whole words and as code, or as an import of a library."""

from __future__ import annotations

from superlearn.live.guard.steps import TEXT_LIMIT, Step

_PROSE = (".md", ".mdx", ".rst", ".txt", ".adoc")
_COMMENTS = ("//", "#", "/*", "* ", "-- ", "<!--")
_TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
_TYPES = (": any", "as any")  # anywhere else these are prose
_LOOK_BACK = 200
_PYTHON = (".py", ".pyi", ".ipynb")
_BEFORE_QUOTED_NAME = ("from", "import", "import(", "require", "require(")
_USED_ON_THEIR_OWN = ("unittest.mock", "urllib.parse")  # the rival of their package doesn't replace them


def adds_code(text: str, step: Step, *, anywhere: bool) -> bool:
    """`anywhere` is for a page that doesn't say which files it is about."""
    library, path = library_of(text), step.path
    if anywhere and path.endswith(_PROSE) and (library or (text.isascii() and " " not in text)):
        return False  # a document that names a piece of code only mentions it
    if anywhere and text in _TYPES and not path.endswith(_TYPESCRIPT):
        return False

    def uses(content: str) -> int:
        return _count_imports(library, content, path) if library else _uses(text, content)

    written = uses(step.file.text[:TEXT_LIMIT])
    return written > 0 and written > uses(step.replaced_text())


def _uses(text: str, content: str) -> int:
    """How often `text` stands in `content` as whole words. A call in a comment or a string is only mentioned."""
    is_code = text in _TYPES or (_is_word(text[0]) and ("." in text or "(" in text))
    count, at = 0, content.find(text)
    while at >= 0:
        end = at + len(text)
        before = content[max(0, at - _LOOK_BACK) : at].rpartition("\n")[2]
        joined = (_is_word(text[0]) and _is_word(before[-1:])) or (
            _is_word(text[-1]) and _is_word(content[end : end + 1])
        )
        count += not (joined or (is_code and _is_in_comment_or_string(before)))
        at = content.find(text, end)
    return count


def _is_in_comment_or_string(before: str) -> bool:
    if before.lstrip().startswith(_COMMENTS) or " // " in before or "  # " in before:
        return True
    return any(before.count(quote) % 2 for quote in '"`') or (before.count("'") % 2 == 1 and "<'" not in before)


def _is_word(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == "_")


def library_of(text: str) -> str:
    """The library that an `avoid.text` such as `import lodash` stands for, if it is of that form."""
    name = text.removeprefix("import ")
    is_name = name.islower() and all(character.isalnum() or character in "@/_-" for character in name)
    return name if is_name and name != text else ""


def _count_imports(name: str, content: str, path: str) -> int:
    lines = (line.strip() for line in content.split("\n"))
    if path.endswith(_PYTHON):
        module = name.replace("-", "_")
        return sum(_is_within(module, each) for line in lines if module in line for each in _python_modules(line))
    if path.endswith(".rs"):
        return sum(line.removeprefix("pub ").startswith(f"use {name.replace('-', '_')}::") for line in lines)
    return sum(_imports_quoted(name, line) for line in lines if name in line)


def _python_modules(line: str) -> list[str]:
    if line.startswith("import "):
        package, names = "", line.removeprefix("import ")
    elif line.startswith("from ") and " import " in line:
        package, _, names = line.removeprefix("from ").partition(" import ")
    else:
        return []
    names = names.partition("#")[0].partition(";")[0]
    return [".".join([*package.split(), *each.split()[:1]]) for each in names.split(",")]


def _is_within(module: str, imported: str) -> bool:
    return imported.partition(".")[0] == module and not imported.startswith(_USED_ON_THEIR_OWN)


def _imports_quoted(name: str, line: str) -> bool:
    before, found, after = line.replace('"', "'").partition(f"'{name}")
    is_mention = line.startswith(("//", "#", "/*", "*")) or "'" in before or "`" in before or "//" in before
    return bool(found) and after[:1] in ("'", "/") and before.rstrip().endswith(_BEFORE_QUOTED_NAME) and not is_mention
