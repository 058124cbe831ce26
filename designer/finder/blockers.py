"""When nothing fits: what is in the way, and the least change that would let something through."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from typing import NamedTuple

from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Value
from designer.core.search import Relaxation, Search
from designer.core.work import Work, between
from designer.finder.question import Goal, Question, Requirement
from designer.finder.ranking import ranking
from designer.finder.terms import Aim

_EFFORT = 10_000
_MOST_TO_PAIR = 12
_MOST_MENDS = 20


class Unmet(NamedTuple):
    """A requirement in the way. `nearest` is the limit that would work, or None if no build has the figure."""

    requirement: Requirement
    nearest: Value
    proven: bool = True

    def describe(self, game: Game, notation: Notation) -> str:
        asked = self.requirement.describe(game, notation)
        if self.nearest is None:
            return f"{asked} is in the way: no build that fits the rest has that figure."
        nearest = notation.show(self.nearest, self.requirement.measure.stat)
        return f"{asked} is in the way: the nearest {'that works' if self.proven else 'found'} is {nearest}."

    def action(self, game: Game, notation: Notation) -> str:
        if self.nearest is None:
            return f"Drop {self.requirement.measure.label(game, notation)}"
        return self.requirement._replace(limit=self.nearest).describe(game, notation)


class Hindrance(NamedTuple):
    """Anything else in the way: the mode, the magazine, the ammunition, or a part insisted on, forbidden or kept."""

    cause: str
    label: str

    def describe(self, game: Game, notation: Notation) -> str:
        return self.cause

    def action(self, game: Game, notation: Notation) -> str:
        return self.label


class Remedy(NamedTuple):
    """Blockers that must all give way, and the question once they have. That is None if nothing would help."""

    blockers: tuple[Unmet | Hindrance, ...]
    question: Question | None


class _Concession(NamedTuple):
    """Of those with one `subject`, only the first that works is offered."""

    subject: str
    blocker: Unmet | Hindrance
    granted: Callable[[Question], Question]


def remedies(search: Search, question: Question) -> Work[tuple[Remedy, ...]]:
    """Each change that would be enough alone or, if there is none, one set of changes with none to spare."""
    if search.faults(question.design.choices):
        return (yield from _followed_up(search, [_mended(search, question)]))
    bare = question._replace(requirements=())
    others, any_mode = list(_concessions(search, question)), list(_any_mode(search, question))
    if not (yield from between(0, 0.1, _fits(search, bare))):
        ways = yield from _alone(search, bare, [*others, *_nearest_modes(search, question), *any_mode])
        ways = ways or (yield from _together(search, bare, [*others, *any_mode]))
        found = [Remedy(tuple(each.blocker for each in way), _granting(question, way)) for way in ways]
        return (yield from _followed_up(search, found or [_hopeless(search, question)]))
    drops = [
        _Concession(str(place), Unmet(each, None), partial(_dropping, each))
        for place, each in enumerate(question.requirements)
        if each not in question.requirements[:place]
    ]
    ways = yield from between(0.1, 0.6, _alone(search, question, [*drops, *others, *any_mode]))
    if not any(way[0] in drops for way in ways):
        ways += yield from between(0.6, 0.7, _together(search, question, drops))
    found = []
    for way in ways:
        found.append((yield from between(0.8, 0.8, _nearest(search, _granting(question, way), way, question))))
    return tuple(found)


def _fits(search: Search, question: Question) -> Work[bool]:
    if search.faults(question.design.choices):
        return False
    return bool((yield from ranking(search, question, Aim.ANY_BUILD, _EFFORT)).leaders)


def _alone(search: Search, question: Question, concessions: Sequence[_Concession]) -> Work[list[list[_Concession]]]:
    enough: dict[str, list[_Concession]] = {}
    for turn, each in enumerate(concessions):
        done = turn / len(concessions)
        if each.subject not in enough and (yield from between(done, done, _fits(search, each.granted(question)))):
            enough[each.subject] = [each]
    return list(enough.values())


def _together(search: Search, question: Question, concessions: Sequence[_Concession]) -> Work[list[list[_Concession]]]:
    """Grants them all, then takes back each that is not needed, the last first. A pair is preferred to more."""
    needed = list(concessions) if (yield from _fits(search, _granting(question, concessions))) else []
    for concession in needed[::-1]:
        fewer = [each for each in needed if each is not concession]
        if (yield from _fits(search, _granting(question, fewer))):
            needed = fewer
    if len(needed) != 2 and len(concessions) <= _MOST_TO_PAIR:
        for pair in combinations(concessions, 2):
            if (yield from _fits(search, _granting(question, pair))):
                return [list(pair)]
    return [needed] if needed else []


def _nearest(search: Search, eased: Question, way: Sequence[_Concession], asked: Question) -> Work[Remedy]:
    """Puts each dropped requirement back at the best value that the rest allow."""
    blockers = []
    for blocker in (each.blocker for each in way):
        if isinstance(blocker, Unmet):
            measure, sense, _ = blocker.requirement
            has_goal = Requirement(asked.goal.measure, 0, None)
            probe = eased._replace(goal=Goal(measure, sense), requirements=(*eased.requirements, has_goal))
            found = yield from ranking(search, probe, Aim.BEST_VALUE, _EFFORT)
            blocker = blocker._replace(proven=found.proven)
            for best in found.leaders:
                blocker = blocker._replace(nearest=best.goal)
                eased = eased._replace(requirements=(*eased.requirements, Requirement(measure, sense, best.goal)))
        blockers.append(blocker)
    order = [each[:2] for each in asked.requirements]
    requirements = sorted(eased.requirements, key=lambda each: order.index(each[:2]))
    return Remedy(tuple(blockers), eased._replace(requirements=tuple(requirements)))


def _followed_up(search: Search, found: Sequence[Remedy]) -> Work[tuple[Remedy, ...]]:
    """The first remedy with whatever else must then give way, and the others that are enough as they stand."""
    enough = []
    for remedy in found:
        blockers, eased = remedy
        if eased is None or (yield from _fits(search, eased)):
            enough.append(remedy)
        elif remedy is found[0]:
            further = yield from remedies(search, eased)
            # A requirement giving way is preferred: any other change might make the first one needless.
            unmet = [each for each in further if any(isinstance(one, Unmet) for one in each.blockers)]
            enough += [Remedy(blockers + more.blockers, more.question) for more in unmet or further]
    return tuple(enough)


def _mended(search: Search, question: Question) -> Remedy:
    design, blockers = question.design, []
    while faults := search.faults(design.choices):
        _, message, fixes = faults[0]
        blockers.append(Hindrance(f"The starting design is in the way. {message}", fixes[0].label if fixes else ""))
        if not fixes or len(blockers) > _MOST_MENDS:
            return Remedy(tuple(blockers), None)
        design = design.choosing(fixes[0].changes)
    return Remedy(tuple(blockers), question._replace(design=design))


def _hopeless(search: Search, question: Question) -> Remedy:
    cause = f"No legal build of this design has a figure for {question.goal.measure.stat.label}."
    return Remedy((Hindrance(cause, ""),), None)


def _concessions(search: Search, question: Question) -> Iterator[_Concession]:
    game = search.game
    choices = {**game.form.defaults, **question.design.choices}
    for relaxation in search.relaxations(choices, {**game.situation.defaults, **question.situation}):
        yield _Concession(
            relaxation.subject, Hindrance(relaxation.cause, relaxation.label), partial(_easing, game, relaxation)
        )
    for field in search.keepable:
        if field.key in question.keep:
            blocker = Hindrance(f"Keeping the {field.label.lower()} is in the way.", f"Vary the {field.label.lower()}")
            yield _Concession(f"keep {field.key}", blocker, partial(_releasing, "keep", field.key))
    for id, name, *_ in search.parts:
        if id in question.forbid:
            blocker = Hindrance(f"Forbidding {name} is in the way.", f"Allow {name}")
            yield _Concession(f"forbid {id}", blocker, partial(_releasing, "forbid", id))
        if id in question.insist:
            blocker = Hindrance(f"Insisting on {name} is in the way.", f"Do without {name}")
            yield _Concession(f"insist {id}", blocker, partial(_releasing, "insist", id))


def _nearest_modes(search: Search, question: Question) -> Iterator[_Concession]:
    key, modes = search.game.mode_key, list(search.modes.by_id)
    if (asked := question.situation.get(key)) in modes:
        for mode in sorted(modes, key=lambda each: abs(modes.index(each) - modes.index(asked)))[1:]:
            name = search.modes.name_of(mode)
            cause = f"{search.modes.name_of(asked)} mode is in the way: the nearest that works is {name}."
            yield _Concession("mode", Hindrance(cause, f"Fire {name}"), partial(_firing, key, mode))


def _any_mode(search: Search, question: Question) -> Iterator[_Concession]:
    key = search.game.mode_key
    if asked := question.situation.get(key):
        blocker = Hindrance(f"{search.modes.name_of(asked)} mode is in the way.", "Fire any mode")
        yield _Concession("mode", blocker, partial(_firing, key, None))


def _granting(question: Question, concessions: Sequence[_Concession]) -> Question:
    return reduce(lambda eased, each: each.granted(eased), concessions, question)


def _dropping(requirement: Requirement, question: Question) -> Question:
    return question._replace(requirements=tuple(each for each in question.requirements if each != requirement))


def _easing(game: Game, relaxation: Relaxation, question: Question) -> Question:
    changes = relaxation.change({**game.form.defaults, **question.design.choices})
    return question._replace(design=question.design.choosing(changes))


def _releasing(field: str, id: str, question: Question) -> Question:
    return question._replace(**{field: getattr(question, field) - {id}})


def _firing(key: str, mode: str | None, question: Question) -> Question:
    return question._replace(situation={**question.situation, key: mode})
