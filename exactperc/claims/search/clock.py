"""A limit on the processor time of a search, so that a busy machine gives the same verdicts."""
from time import thread_time


class OutOfTime(Exception):
    pass


class Clock:
    def __init__(self, seconds: float) -> None:
        self.end = thread_time() + seconds

    def left(self) -> float:
        """The seconds that remain. Every loop of the search asks, and so stops in time."""
        if (seconds := self.end - thread_time()) <= 0:
            raise OutOfTime
        return seconds

    def share(self, part: float) -> "Clock":
        return Clock(self.left() * part)
