"""Where the store is when the usual place, the main checkout, is unknown or must stay clear for now."""

from __future__ import annotations

import os
import time

from superlearn.live.base.files import first_line, named_in

MAIN_CHECKOUT = "superlearn-checkout"  # in a separate git folder, which doesn't know where its checkout is
_STASH_SECONDS = 86_400  # an older stash may never come back


def shared_holder(common: str) -> str:
    """For the worktrees of a git folder that is not called `.git`: its checkout, and without one that folder."""
    for checkout in (os.path.dirname(common), first_line(os.path.join(common, MAIN_CHECKOUT))):
        if os.path.isabs(checkout) and named_in(checkout, ".git") == common:
            return checkout
    return common


def is_in_use(folder: str) -> bool:
    """Whether a store has pages or settings, which hooks never create."""
    return any(os.access(os.path.join(folder, name), os.F_OK) for name in ("spec", "config.toml"))


def would_be_in_the_way(folder: str, git_folder: str) -> bool:
    """`git clone URL .` needs an empty folder, and `git stash pop` refuses to put back a file that exists."""
    try:
        if git_folder:
            return _is_stashed(folder, git_folder)
        with os.scandir(os.path.dirname(folder)) as entries:
            return next(entries, None) is None
    except OSError:
        return False


def _is_stashed(folder: str, git_folder: str) -> bool:
    common, since = named_in(git_folder, "commondir"), int(time.time()) - _STASH_SECONDS
    logs = (os.path.join(common, name) for name in ("logs/refs/stash", "reftable/tables.list"))
    if not any(os.path.exists(log) and os.path.getmtime(log) > since for log in logs):
        return False
    from superlearn.live.base.git import git

    top, name = os.path.split(folder)
    stashes = git(top, "rev-list", "--walk-reflogs", "-8", f"--max-age={since}", "refs/stash", "--").split()
    return any(git(top, "ls-tree", f"{stash}^3", f"{name}/local") for stash in stashes)
