"""Times `superlearn propose` on 10,000 and 100,000 findings. Exits 1 if it grows faster than the log does."""

import datetime
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SMALL, LARGE = 10_000, 100_000
RUNS = 3
WORDS = "cache lock query retry token float loop import layer header cookie index buffer thread socket parser"


def write_log(project: Path, count: int) -> None:
    """One category for each hundred rows, and a resolution for each ten."""
    choose, first = random.Random(count), datetime.date(2025, 1, 1)
    slugs = ["-".join(choose.sample(WORDS.split(), 4)) for _ in range(count // 100)]
    (project / ".claude" / "reviews").mkdir(parents=True)
    with (project / ".claude" / "reviews" / "review-issues.jsonl").open("w") as log:
        for number in range(count):
            date, slug = str(first + datetime.timedelta(number * 300 // count)), choose.choice(slugs)
            row = {"date": date, "project": "shop", "skill": "shop-review", "run_id": date, "category": slug}
            row |= {"finding_id": f"{number:016x}", "dimension": "quality", "severity": "low", "line": "9"}
            row |= {"file": f"src/part{choose.randrange(20)}/file{choose.randrange(50)}.py"}
            row |= {"message": f"{'FIXED: ' * (number % 10 == 0)}case {number} of {slug}"}
            log.write(json.dumps(row) + "\n")


def measure(count: int) -> tuple[float, float]:
    """The least wall time and the least processor time of a few runs, in seconds."""
    with tempfile.TemporaryDirectory() as home:
        project, timings = Path(home) / "shop", []
        write_log(project, count)
        command = [sys.executable, "-I", "-m", "superlearn", "-C", str(project), "propose", "--json"]
        environment = {"HOME": home, "PATH": os.defpath, "SUPERLEARN_EXTRACTOR": "offline"}
        for _ in range(RUNS):
            wall, processor = time.perf_counter(), sum(os.times()[2:4])
            output = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
            timings.append((time.perf_counter() - wall, sum(os.times()[2:4]) - processor))
            if count and not json.loads(output):
                sys.exit(f"{count:,} findings gave no proposal")
    return min(wall for wall, _ in timings), min(processor for _, processor in timings)


def main() -> None:
    results = {count: measure(count) for count in (0, SMALL, LARGE)}
    for count, (wall, processor) in results.items():
        print(f"{count:>7,} findings: {wall:6.2f} s wall, {processor:6.2f} s processor")
    allowed = LARGE / SMALL * results[SMALL][1] + results[0][1]
    print(f"Allowed for {LARGE:,}: {allowed:.2f} s processor")
    sys.exit(results[LARGE][1] >= allowed)


if __name__ == "__main__":
    main()
