"""Where the program starts. `status --line` runs at every redraw of a status line, so it is answered without click."""

import gc
import os
import sys

# Pages are many small objects in no cycle. At the default of 700, scanning them again and again is much of the work.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        _run()
    except KeyboardInterrupt:  # during the imports; later, the command line answers it
        sys.exit(130)


def _run() -> None:
    words = sys.argv[1:]
    folder, words = (words[1], words[2:]) if words[:1] == ["-C"] and words[1:] else (os.curdir, words)
    if words == ["status", "--line"] and os.path.isdir(folder):
        from superlearn.live.hooks.status_line import status_line

        try:
            os.write(1, f"{status_line(folder)}\n".encode())
        except (OSError, UnicodeError):
            pass  # the full program names the cause
        else:
            return
    from superlearn.cli.main import main as run_command

    run_command()
