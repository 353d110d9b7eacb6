"""Where the program starts. `status --line` runs at every redraw of a status line, so it is answered without click."""

import os
import sys


def main() -> None:
    words = sys.argv[1:]
    folder, words = (words[1], words[2:]) if words[:1] == ["-C"] and words[1:] else (os.curdir, words)
    if words == ["status", "--line"] and os.path.isdir(folder):
        from superlearn.live.status_line import status_line

        try:
            os.write(1, f"{status_line(folder)}\n".encode())
        except (OSError, UnicodeError):
            pass  # the full program names the cause
        else:
            return
    from superlearn.cli.main import main as run_command

    run_command()
