"""Counts the imports of a library in Python, Rust, JavaScript and Ruby."""

from __future__ import annotations

_PYTHON = (".py", ".pyi", ".ipynb")
_BEFORE_QUOTED_NAME = ("from", "import", "import(", "require", "require(")
_USED_ON_THEIR_OWN = ("unittest.mock", "urllib.parse")  # the rival of their package doesn't replace them


def library_of(text: str) -> str:
    """The library that an `avoid.text` such as `import lodash` stands for, if it is of that form."""
    name = text.removeprefix("import ")
    is_name = name.islower() and all(character.isalnum() or character in "@/_-" for character in name)
    return name if is_name and name != text else ""


def count_imports(name: str, content: str, path: str) -> int:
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
