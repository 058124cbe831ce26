"""Long work as generators, so that a window can do it a little at a time and drop it to cancel."""

from collections.abc import Callable, Generator, Iterator, Sequence

Step = float | None | Callable[[], None]
"""How far the work has got from 0 to 1, None if there is no telling, or a call that waits on the disk."""

type Work[Result] = Generator[Step, None, Result]
"""Yields often enough that no stretch takes more than a few milliseconds, and returns its result."""


def blocking[Result](call: Callable[[], Result]) -> Work[Result]:
    """Returns or raises what `call` does. The window makes the call on its worker thread, so it must not touch Qt."""
    results: list[Result] = []
    failures: list[Exception] = []

    def run() -> None:
        try:
            results.append(call())
        except Exception as failure:
            failures.append(failure)

    yield run
    if failures:
        raise failures.pop()
    return results.pop()


class Steps[Result]:
    """Work to loop over, since a `for` loop drops what a generator returns. Afterwards that is in `result`."""

    result: Result

    def __init__(self, work: Work[Result]) -> None:
        self._work = work

    def __iter__(self) -> Iterator[Step]:
        self.result = yield from self._work


def finish[Result](work: Work[Result]) -> Result:
    """Does all of some work now, on this thread."""
    steps = Steps(work)
    for step in steps:
        if callable(step):
            step()
    return steps.result


def between[Result](start: float, end: float, work: Work[Result]) -> Work[Result]:
    """Runs work as one stretch of a longer piece. Its progress never goes back."""
    furthest = 0.0
    steps = Steps(work)
    for step in steps:
        if callable(step):
            yield step
        else:
            furthest = max(furthest, step or 0.0)
            yield min(start + (end - start) * furthest, end)
    return steps.result


def batches[Item](items: Sequence[Item], size: int = 256) -> Iterator[tuple[int, Sequence[Item]]]:
    """Yields runs of items short enough to handle between two yields, each with the place of its first."""
    for start in range(0, len(items), size):
        yield start, items[start : start + size]
