"""The best builds: proven if that is within reach, or else improved a few fittings at a time."""

from operator import attrgetter

from designer.core.search import Search
from designer.core.work import Work, between
from designer.finder.podium import Podium
from designer.finder.proof import prove
from designer.finder.question import Question
from designer.finder.terms import Aim, Terms

FULL_EFFORT = 60_000
"""How many kits may be held, and how many boxes opened, for a proof. It takes a few seconds to run out."""

# How many fittings are chosen afresh at a time, in each round. Narrow windows succeed where wide ones run out.
_WIDTHS = (20, 10, 5)
_MOST_RECONSIDERED = 12
_WINDOW_EFFORT = 3_000


def ranking(
    search: Search, question: Question, aim: Aim, effort: int, leaders: int = 1, frontier: bool = False
) -> Work[Podium]:
    terms = Terms(search, question, aim)

    def empty() -> Podium:
        return Podium(len(terms.space.frames), leaders, frontier and terms.trades_off)

    podium = empty()
    yield from between(0, 0.8, prove(terms, podium, effort))
    if podium.proven:
        return podium
    found = [*podium.leaders, *podium.frontier]
    optional = [each for each in terms.fittings if not each.fixed and each.id not in question.insist]
    windows = [optional[start : start + width] for width in _WIDTHS for start in range(0, len(optional), width)]
    for turn, window in enumerate(windows):
        if found and aim is Aim.ANY_BUILD:
            break
        free = {id for each in window for id in (each.id, *each.watches)}
        held = set(min(found, key=attrgetter("merit")).fittings) if found else set()
        narrowed = question._replace(
            insist=question.insist | (held - free if len(held) > _MOST_RECONSIDERED else set()),
            forbid=question.forbid | {each.id for each in optional} - free - held,
        )
        podium, done = empty(), 0.8 + 0.2 * turn / len(windows)
        yield from between(done, done, prove(Terms(search, narrowed, aim), podium, min(effort, _WINDOW_EFFORT)))
        found += [*podium.leaders, *podium.frontier]
    podium = empty()
    podium.proven = False
    for build in sorted(found, key=attrgetter("merit")):
        podium.add(build)
    return podium
