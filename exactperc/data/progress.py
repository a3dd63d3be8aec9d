"""Long work says how far it is. The command line listens; by default nobody does."""
from contextvars import ContextVar
from typing import Callable, Iterable, Iterator, TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, int, int | None], None]
listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, done: int = 0, total: int | None = None) -> None:
    if tell := listener.get():
        tell(task, done, total)


def track(items: Iterable[Item], task: str, total: int | None = None) -> Iterator[Item]:
    for done, item in enumerate(items):
        if done % 1024 == 0:
            report(task, done, total)
        yield item
