"""Many subjects at once, each examined by a process of the tester's, as many as there are cores."""
import os
import signal
import sys
from functools import partial
from multiprocessing import get_context
from typing import Any, Sequence

from ..data.progress import listener, report
from .diagnosis import diagnose
from .finding import Finding, Findings
from .hunting import generated
from .plan import Plan
from .runners import require_present


def end_quietly() -> None:
    """Ctrl-C is for the parent, which then ends this process; that must close its subject first."""
    listener.set(None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))


def numbered(plan: Plan, task: tuple[int, Any]) -> tuple[int, Finding]:
    return task[0], diagnose(task[1], plan)


def diagnose_all(subjects: Sequence[str], plan: Plan, jobs: int | None = None) -> Findings:
    for subject in subjects:
        require_present(subject)
    report("testing", 0, len(subjects))
    if len(subjects) == 1:
        return Findings([diagnose(subjects[0], plan)])
    generated(plan.count, plan.input_seed)  # once, before the fork
    found: dict[int, Finding] = {}
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with get_context("fork").Pool(min(jobs or cores, len(subjects)), end_quietly) as pool:
        for number, finding in pool.imap_unordered(partial(numbered, plan), enumerate(subjects)):
            found[number] = finding
            report("testing", len(found), len(subjects))
    return Findings([found[number] for number in sorted(found)])
