"""The store's capped error log."""

from __future__ import annotations

import os
import time

from superlearn.live.base import files
from superlearn.live.base.redact import redact
from superlearn.live.base.store import Store
from superlearn.live.base.trace import timestamp

NAME = "errors.log"
SIZE_LIMIT = 1 << 17


def log_error(store: Store, where: str, error: BaseException) -> None:
    import traceback

    entry = f"{timestamp(time.time())} {where}\n{redact(''.join(traceback.format_exception(error)), 4000)}\n"
    try:
        path = os.path.join(store.make("local"), NAME)
        if files.size(path) > SIZE_LIMIT:
            files.replace(path, files.read(path)[-SIZE_LIMIT // 2 :])
        files.append_lines(path, entry.encode())
    except OSError:
        return
