"""Correct your coding agent once."""

__version__ = "0.2.0"
__all__ = ["SuperlearnError", "get_context_learnings", "log_learning", "reinforce_learning", "search_learnings"]

# Every hook imports this file, so it imports nothing, not even `typing`. Type checkers know this name anyway.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from superlearn.api import (
        SuperlearnError,
        get_context_learnings,
        log_learning,
        reinforce_learning,
        search_learnings,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'superlearn' has no attribute {name!r}")
        from superlearn import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
