"""What the hooks and the summarizer have complained of."""

import re
from collections.abc import Iterator

from superlearn.live.base import files, log, notices, trace
from superlearn.live.base.text import one_line
from superlearn.pages.faults import Fault, broken, warning
from superlearn.pages.project import Project

_RECENT_SECONDS = 7 * 86_400
_MOST_SHOWN = 3
_ENTRY_START = re.compile(r"^(\d{4}-\d\d-\d\dT\S+Z) (.*)\n", re.MULTILINE)
_NAMED_ELSEWHERE = f"pages{notices.PROBLEM}"


def check(project: Project) -> Iterator[Fault]:
    for name, text in notices.waiting(project.store, notices.PROBLEM).items():
        if name != _NAMED_ELSEWHERE:
            retry = "index" if name.startswith("index") else "summarize"
            yield broken(text, f"see to that; `superlearn {retry}` then tries again and clears this notice")
    path = project.store.path("local", log.NAME)
    parts = _ENTRY_START.split(files.read(path).decode("utf-8", "replace"))[1:]
    since = trace.timestamp(project.now().timestamp() - _RECENT_SECONDS)
    times: dict[tuple[str, str], list[str]] = {}
    for time, where, traceback in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if time >= since:
            times.setdefault((where, one_line(traceback.strip().rpartition("\n")[2], 200)), []).append(time)
    for (where, cause), when in sorted(times.items(), key=lambda item: item[1][-1], reverse=True)[:_MOST_SHOWN]:
        often = f"{len(when)} times, last " if len(when) > 1 else ""
        problem = f"{where} failed {often}on {when[-1][:16].replace('T', ' at ')} UTC: {cause}"
        yield warning(problem, f"the traceback is in {path}; delete the file once you have dealt with it")
