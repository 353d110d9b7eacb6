"""The store's size and the hooks' speed after a simulated year of heavy use: 2,000 records a day, every day.

python benchmarks/year.py [DAYS]
"""

import datetime
import os
import sys
import time

from hook_speed import hook_ratios
from scratch import Scratch

from superlearn.pages.project import Project, find_project
from superlearn.summarizer.run import summarize

RECORDS_A_DAY = 2_000


def live_a_day(scratch: Scratch, at: float) -> None:
    scratch.write_trace(RECORDS_A_DAY, at)
    store = find_project(scratch.path).store
    summarize(Project(store, now=lambda: datetime.datetime.fromtimestamp(at + 3600).astimezone()))


def main(days: int) -> None:
    scratch = Scratch()
    os.environ.clear()
    os.environ.update(scratch.environment)
    scratch.write_pages(10)
    scratch.run("index")
    before = hook_ratios(scratch)
    for day in range(days):
        live_a_day(scratch, time.time() - (days - day) * 86_400)
    scratch.run("index")
    megabytes = sum(path.stat().st_size for path in scratch.store.rglob("*") if path.is_file()) / 2**20
    pages = len(list(scratch.store.glob("spec/learnings/*.md")))
    print(f"after {days} days: {megabytes:.0f} MB, {pages:,} pages")
    for name, ratio in hook_ratios(scratch).items():
        print(f"{name:22}{before[name]:.2f}x on day one, {ratio:.2f}x now")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 365)
