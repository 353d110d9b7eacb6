"""How long the status line, the help, `status` and `report` take.

python benchmarks/report_speed.py
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from scratch import RUNS, Scratch

PROGRAM = str(Path(sys.executable).with_name("superlearn"))
QUICK = {
    "python -c pass, which loads site as a console script must": [sys.executable, "-c", "pass"],
    "superlearn status --line": [PROGRAM, "status", "--line"],
    "superlearn --help": [PROGRAM, "--help"],
}


def seconds(scratch: Scratch, command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, cwd=scratch.path, env=scratch.environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main() -> None:
    for pages in (50, 5_000):
        scratch = Scratch()
        scratch.write_pages(pages)
        scratch.run("index")
        print(f"{pages:,} pages")
        for name, command in QUICK.items():
            bare = [sys.executable, "-I", "-S", "-c", "pass"]
            ratio = statistics.median(seconds(scratch, command) / seconds(scratch, bare) for _ in range(RUNS))
            print(f"  {name:60}{ratio:5.1f} times a bare start", flush=True)
        for name in ("status", "report"):
            print("  superlearn {:49}{:5.1f} s, {:.0f} MB of memory".format(name, *scratch.run(name)), flush=True)
        print(f"  {'report.html':60}{(scratch.store / 'local/report.html').stat().st_size / 1e6:5.1f} MB")


if __name__ == "__main__":
    main()
