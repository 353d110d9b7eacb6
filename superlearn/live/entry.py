"""Where each hook's script starts. A hook loads some forty small modules, so the search for them is cut short."""

import gc
import sys

_FOLDER = __file__.removesuffix("entry.py")
_PREFIX = "superlearn.live."


class _Finder:
    """Names our files directly. Python's own finders list each folder first, which costs a tenth of a hook's time."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> object:
        if not name.startswith(_PREFIX):
            return None
        folder, _, module = name.removeprefix(_PREFIX).partition(".")
        file = f"{_FOLDER}{folder}/{module or '__init__'}.py"
        # The classes are taken from this module's own, since importing `importlib` would undo the gain.
        spec = type(__spec__)(name, type(__spec__.loader)(name, file), origin=file, is_package=not module)  # type: ignore[call-arg]
        spec.has_location, spec.cached = True, ""
        return spec


def run(kind: str) -> None:
    gc.disable()
    sys.meta_path.insert(0, _Finder)  # type: ignore[arg-type]
    from superlearn.live.hooks import runner

    runner.run(kind)
