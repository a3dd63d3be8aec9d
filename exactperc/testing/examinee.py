"""A subject as the tester sees it: give it a Case, and get back θ as w and then b."""
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from statistics import median
from time import perf_counter
from typing import Any, Iterator

from .cases import DECLINED, UNUSABLE, Case, Seen, Trouble
from .runners import Runner


@dataclass
class Examinee:
    runner: Runner
    route: str
    limit: str | None  # what it calls the number of epochs, if it takes one
    resets: bool
    zero_one: bool = False  # it is given the labels 0 and 1
    bias_first: bool = False  # of one flat vector
    bias_input: int = 1  # in one flat vector, −1 makes the bias's weight −b
    flat: bool = False
    printed: str = ""
    seconds: float = 0
    pace: list[float] = field(default_factory=list)  # seconds per row, at each call

    def suited(self, case: Case) -> Case:
        """The case, less whatever this subject cannot be asked."""
        epochs = case.epochs if self.limit else None
        refit = case.refit and self.resets and self.route == "fit"
        same = (epochs, refit) == (case.epochs, case.refit)
        return case if same else replace(case, epochs=epochs, refit=refit)

    def arranged(self, numbers: list[Any]) -> list[Any]:
        *w, b = numbers[1:] + numbers[:1] if self.bias_first else numbers
        return [*w, b * self.bias_input]

    def ask(self, case: Case) -> Seen:
        case, began = self.suited(case), perf_counter()
        labels = [max(label, 0) if self.zero_one else label for label in case.y]
        request = {"route": self.route, "X": case.floats, "y": labels}
        reply = self.runner.answer({**request, "epochs": case.epochs, "refit": case.refit})
        self.seconds += (spent := perf_counter() - began)
        self.pace.append(spent / len(labels))
        self.printed = self.printed or reply.get("printed", "")
        if "trouble" in reply:
            fault, detail = reply["trouble"]
            if fault == DECLINED:
                return Seen(case, [], said=detail)
            raise Trouble(fault, detail, case)
        if not all(abs(entry) < 1e100 for theta in reply["path"] for entry in theta):
            detail = f"they are not finite, or are past 1e100: {reply['path'][-1]!r:.80}"
            raise Trouble(UNUSABLE, detail, case)
        self.flat = reply["flat"]
        path = [*map(self.arranged, reply["path"])] if self.flat else reply["path"]
        return Seen(case, path, reply.get("slack", ()))

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """While an input is being shrunk, a hang is not worth the whole time limit."""
        seconds = self.runner.seconds
        self.runner.seconds = min(seconds, 0.5 + 100 * median(self.pace))
        try:
            yield
        finally:
            self.runner.seconds = seconds

    def has_time_for(self, case: Case) -> bool:
        """Whether the case, at this subject's usual pace, stays well inside the time limit."""
        return median(self.pace) * len(case.y) < self.runner.seconds / 8
