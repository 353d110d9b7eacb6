"""How time and memory grow with pages and with trace records.

python benchmarks/scale.py
"""

import time

from scratch import Scratch


def show(what: str, seconds: float, megabytes: float) -> None:
    print(f"{what:42}{seconds:6.2f} s {megabytes:5.0f} MB", flush=True)


def main() -> None:
    for pages in (1_000, 10_000):
        scratch = Scratch()
        scratch.write_pages(pages)
        show(f"first index of {pages:,} pages", *scratch.run("index"))
        show(f"one more learning among {pages:,}", *scratch.run("learn", "Write dates in ISO form."))
    for records in (10_000, 100_000):
        scratch = Scratch()
        scratch.write_trace(records, time.time() - 86_400)
        show(f"summarize {records:,} records", *scratch.run("summarize"))


if __name__ == "__main__":
    main()
