"""When nothing fits: the least change that would let something through."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from designer.core.search import Search
from designer.core.work import Work, between
from designer.finder.blockers import (
    Blocker,
    BlockingChoice,
    Change,
    UnmetRequirement,
    change_to_any_mode,
    changes_to_other_modes,
    choice_changes,
    requirement_changes,
)
from designer.finder.problem import SolveFor
from designer.finder.question import EITHER, Goal, Question, Requirement
from designer.finder.solver import SIDE_BUDGET, solve

_MOST_TO_PAIR = 12
_MOST_FIXES = 20


class Remedy(NamedTuple):
    """Blockers that must all give way, and the question once they have. That is None if nothing would help."""

    blockers: tuple[Blocker, ...]
    question: Question | None


def find_remedies(search: Search, question: Question) -> Work[tuple[Remedy, ...]]:
    """Each change that would be enough alone or, if there is none, one set of changes with none to spare."""
    if question.fixed_errors(search):
        return (yield from _completed(search, [_fix_design(search, question)]))
    if (yield from between(0, 0.1, _is_feasible(search, question._replace(requirements=())))):
        return (yield from _relax_requirements(search, question))
    return (yield from _relax_choices(search, question))


def _relax_requirements(search: Search, question: Question) -> Work[tuple[Remedy, ...]]:
    drops = list(requirement_changes(question))
    changes = [*drops, *choice_changes(search, question), *change_to_any_mode(search, question)]
    ways = yield from between(0.1, 0.6, _enough_alone(search, question, changes))
    if not any(change in drops for (change,) in ways):
        ways += yield from between(0.6, 0.7, _enough_together(search, question, drops))
    remedies = []
    for way in ways:
        remedy = yield from between(0.8, 0.8, _with_nearest_limits(search, question, way))
        remedies.append(remedy)
    return tuple(remedies)


def _relax_choices(search: Search, question: Question) -> Work[tuple[Remedy, ...]]:
    """For a question that nothing would fit even if it had no requirements."""
    bare = question._replace(requirements=())
    choices = list(choice_changes(search, question))
    any_mode = list(change_to_any_mode(search, question))
    ways = yield from _enough_alone(search, bare, [*choices, *changes_to_other_modes(search, question), *any_mode])
    if not ways:
        ways = yield from _enough_together(search, bare, [*choices, *any_mode])
    if not ways:
        cause = f"No legal build of this design has a figure for {question.goal.quantity.stat.label}."
        return (Remedy((BlockingChoice(cause),), None),)
    remedies = []
    for way in ways:
        blockers = tuple(change.blocker for change in way)
        remedies.append(Remedy(blockers, _apply(question, way)))
    return (yield from _completed(search, remedies))


def _is_feasible(search: Search, question: Question, changes: Sequence[Change] = ()) -> Work[bool]:
    question = _apply(question, changes)
    if question.fixed_errors(search):
        return False
    found = yield from solve(search, question, SolveFor.ANY_BUILD, SIDE_BUDGET)
    return bool(found.per_base)


def _apply(question: Question, changes: Sequence[Change]) -> Question:
    for change in changes:
        question = change.apply(question)
    return question


def _enough_alone(search: Search, question: Question, changes: Sequence[Change]) -> Work[list[list[Change]]]:
    enough: dict[str, list[Change]] = {}
    for turn, change in enumerate(changes):
        if change.subject in enough:
            continue
        progress = turn / len(changes)
        if (yield from between(progress, progress, _is_feasible(search, question, [change]))):
            enough[change.subject] = [change]
    return list(enough.values())


def _enough_together(search: Search, question: Question, changes: Sequence[Change]) -> Work[list[list[Change]]]:
    """Makes them all, then takes back each that is not needed, the last first. A pair is preferred to more."""
    needed: list[Change] = []
    if (yield from _is_feasible(search, question, changes)):
        needed = list(changes)
        for change in reversed(changes):
            fewer = [each for each in needed if each is not change]
            if (yield from _is_feasible(search, question, fewer)):
                needed = fewer
    if len(needed) != 2 and len(changes) <= _MOST_TO_PAIR:
        for pair in combinations(changes, 2):
            if (yield from _is_feasible(search, question, pair)):
                return [list(pair)]
    return [needed] if needed else []


def _with_nearest_limits(search: Search, question: Question, changes: Sequence[Change]) -> Work[Remedy]:
    """Makes the changes, then puts each dropped requirement back at the best value that the rest allow."""
    relaxed = _apply(question, changes)
    requirements = list(relaxed.requirements)
    has_goal = Requirement(question.goal.quantity, EITHER, None)
    blockers = []
    for change in changes:
        blocker = change.blocker
        if isinstance(blocker, UnmetRequirement):
            quantity, sense, _ = blocker.requirement
            probe = relaxed._replace(goal=Goal(quantity, sense), requirements=(*requirements, has_goal))
            found = yield from solve(search, probe, SolveFor.BEST_VALUE, SIDE_BUDGET)
            nearest = found.per_base[0].goal if found.per_base else None
            blocker = UnmetRequirement(blocker.requirement, nearest, found.proven)
            if nearest is not None:
                requirements.append(Requirement(quantity, sense, nearest))
        blockers.append(blocker)
    order = [(each.quantity, each.sense) for each in question.requirements]
    requirements.sort(key=lambda each: order.index((each.quantity, each.sense)))
    return Remedy(tuple(blockers), relaxed._replace(requirements=tuple(requirements)))


def _completed(search: Search, remedies: Sequence[Remedy]) -> Work[tuple[Remedy, ...]]:
    """The first remedy with whatever else must then give way, and the others that are enough as they stand."""
    enough = []
    for remedy in remedies:
        if remedy.question is None or (yield from _is_feasible(search, remedy.question)):
            enough.append(remedy)
        elif remedy is remedies[0]:
            further = yield from find_remedies(search, remedy.question)
            # A requirement giving way is preferred: any other change might make the first one needless.
            preferred = list(filter(_moves_a_requirement, further)) or further
            enough += [Remedy(remedy.blockers + more.blockers, more.question) for more in preferred]
    return tuple(enough)


def _moves_a_requirement(remedy: Remedy) -> bool:
    return any(isinstance(blocker, UnmetRequirement) for blocker in remedy.blockers)


def _fix_design(search: Search, question: Question) -> Remedy:
    """Takes the first quick fix for each error in the starting design."""
    design = question.design
    blockers: list[Blocker] = []
    for _ in range(_MOST_FIXES):
        errors = search.fixed_errors(design.choices, question.kept(search))
        if not errors:
            return Remedy(tuple(blockers), question._replace(design=design))
        cause = f"The starting design is in the way. {errors[0].message}"
        if not errors[0].fixes:
            blockers.append(BlockingChoice(cause))
            break
        fix = errors[0].fixes[0]
        blockers.append(BlockingChoice(cause, fix.label))
        design = design.choosing(fix.changes)
    return Remedy(tuple(blockers), None)
