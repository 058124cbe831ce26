"""The whole answer to a question: the best build, its runners-up and the frontier, or else what is in the way."""

from collections.abc import Sequence
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from designer.core.search import Search
from designer.core.stats import MORE
from designer.core.work import Work, between
from designer.finder.blockers import Remedy, remedies
from designer.finder.podium import Build
from designer.finder.question import Question
from designer.finder.ranking import FULL_EFFORT, ranking
from designer.finder.terms import Aim

MOST_BUILDS = 6
UNPROVEN = "There are too many builds to try them all, so this is only the best found; a better one may exist."

_MOST_CHEAPER = 2
_MUCH_CHEAPER = Fraction(4, 5)
_SIDE_EFFORT = 10_000


class Answer(NamedTuple):
    """`builds` is the best and then its runners-up, in order. If there are none, there are `remedies`.

    `frontier` has, cheapest first, each build that fits and that no other matches in the goal for less.
    Unless `proven`, show `UNPROVEN`.
    """

    builds: tuple[Build, ...]
    frontier: tuple[Build, ...]
    remedies: tuple[Remedy, ...]
    proven: bool


def find(search: Search, question: Question) -> Work[Answer]:
    """Yields every millisecond or so. To cancel it, stop asking it for more."""
    return _answer(search, question)


def _answer(search: Search, question: Question) -> Work[Answer]:
    if search.faults(question.design.choices):
        return Answer((), (), (yield from between(0, 1, remedies(search, question))), proven=True)
    found = yield from between(
        0, 0.8, ranking(search, question, Aim.BEST_BUILD, FULL_EFFORT, MOST_BUILDS, frontier=True)
    )
    if not found.leaders:
        return Answer((), (), (yield from between(0.8, 1, remedies(search, question))), found.proven)
    best, *leaders = found.leaders
    cheaper = _much_cheaper(found.frontier)
    others = [each._replace(why=f"Best in {each.frame.name}") for each in leaders]
    builds = _different(question, [best, *cheaper[:_MOST_CHEAPER], *others])
    if len(builds) < MOST_BUILDS and found.proven:
        variants = yield from between(0.8, 1, _without_each_part(search, question, best, MOST_BUILDS - len(builds)))
        builds = _different(question, [*builds, *variants, *cheaper])
    return Answer(tuple(sorted(builds, key=attrgetter("merit"))), tuple(reversed(found.frontier)), (), found.proven)


def _much_cheaper(frontier: Sequence[Build]) -> list[Build]:
    """Steps down the frontier that each save a good part of the price."""
    steps = [frontier[0]]
    for build in frontier[1:]:
        if build.cost <= steps[-1].cost * _MUCH_CHEAPER:
            steps.append(build._replace(why="Best at this price"))
    return steps[1:]


def _without_each_part(search: Search, question: Question, best: Build, most: int) -> Work[list[Build]]:
    parts = [part for part in search.parts if part.id in best.fittings and part.id not in question.insist][:most]
    variants = []
    for turn, part in enumerate(parts):
        # Another of its family would mostly be the same idea at a worse price.
        family = {each.id for each in search.parts if each == part or (part.family and each.family == part.family)}
        work = ranking(search, question._replace(forbid=question.forbid | family), Aim.BEST_BUILD, _SIDE_EFFORT)
        found = yield from between(turn / len(parts), (turn + 1) / len(parts), work)
        variants += [each._replace(why=f"Without {part.name}") for each in found.leaders]
    return variants


def _different(question: Question, builds: Sequence[Build]) -> list[Build]:
    """The first few, without repeats, and without runners-up whose odds are nil."""
    measure, sense = question.goal
    kept: dict[object, Build] = {}
    for build in builds:
        if not (kept and measure.needs_distance and sense == MORE and build.goal == 0):
            kept.setdefault(build.essence, build)
    return list(kept.values())[:MOST_BUILDS]
