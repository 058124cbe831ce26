"""What can be in the way when nothing fits, each with the change to the question that removes it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Value
from designer.core.search import Relaxation, Search
from designer.finder.question import Question, Requirement


class UnmetRequirement(NamedTuple):
    """A requirement in the way. `nearest` is the limit that would work, or None if no build has the figure."""

    requirement: Requirement
    nearest: Value = None
    proven: bool = True

    def describe(self, game: Game, notation: Notation) -> str:
        asked = self.requirement.describe(game, notation)
        if self.nearest is None:
            return f"{asked} is in the way: no build that fits the rest has that figure."
        nearest = notation.show(self.nearest, self.requirement.quantity.stat)
        return f"{asked} is in the way: the nearest {'that works' if self.proven else 'found'} is {nearest}."

    def action(self, game: Game, notation: Notation) -> str:
        if self.nearest is None:
            return f"Drop {self.requirement.quantity.label(game, notation)}"
        return self.requirement._replace(limit=self.nearest).describe(game, notation)


class BlockingChoice(NamedTuple):
    """Anything else in the way: the mode, part of the starting design, or a part insisted on, forbidden or kept."""

    cause: str
    label: str = ""

    def describe(self, game: Game, notation: Notation) -> str:
        return self.cause

    def action(self, game: Game, notation: Notation) -> str:
        return self.label


Blocker = UnmetRequirement | BlockingChoice


class Change(NamedTuple):
    """A way to relax a question. Of those with one `subject`, only the first that works is offered."""

    subject: str
    blocker: Blocker
    apply: Callable[[Question], Question]


def requirement_changes(question: Question) -> Iterator[Change]:
    for place, requirement in enumerate(question.requirements):
        if requirement not in question.requirements[:place]:
            yield Change(f"requirement {place}", UnmetRequirement(requirement), partial(_drop, requirement))


def choice_changes(search: Search, question: Question) -> Iterator[Change]:
    for relaxation in search.relaxations(*question.with_defaults(search.game), question.kept(search)):
        blocker = BlockingChoice(relaxation.cause, relaxation.label)
        yield Change(relaxation.subject, blocker, partial(_relax_design, search.game, relaxation))
    for field in search.keepable:
        if field.key in question.keep:
            name = field.label.lower()
            blocker = BlockingChoice(f"Keeping the {name} is in the way.", f"Vary the {name}")
            yield Change(f"keep {field.key}", blocker, partial(_vary, field.key))
    for part in question.parts(search):
        if part.id in question.forbid:
            blocker = BlockingChoice(f"Forbidding {part.name} is in the way.", f"Allow {part.name}")
            yield Change(f"part {part.id}", blocker, partial(_free, part.id))
        if part.id in question.insist:
            blocker = BlockingChoice(f"Insisting on {part.name} is in the way.", f"Do without {part.name}")
            yield Change(f"part {part.id}", blocker, partial(_free, part.id))


def changes_to_other_modes(search: Search, question: Question) -> Iterator[Change]:
    """The nearest to the mode asked for comes first."""
    field = search.modes
    asked = field.checked(question.situation.get(field.key))
    places = {mode: place for place, mode in enumerate(field.by_id)}
    if asked is None or asked not in places:
        return
    asked_place = places.pop(asked)
    for mode in sorted(places, key=lambda each: abs(places[each] - asked_place)):
        name = field.name_of(mode)
        cause = f"{field.name_of(asked)} mode is in the way: the nearest that works is {name}."
        yield Change("mode", BlockingChoice(cause, f"Fire {name}"), partial(_set_mode, field.key, mode))


def change_to_any_mode(search: Search, question: Question) -> Iterator[Change]:
    field = search.modes
    asked = field.checked(question.situation.get(field.key))
    if asked:
        blocker = BlockingChoice(f"{field.name_of(asked)} mode is in the way.", "Fire any mode")
        yield Change("mode", blocker, partial(_set_mode, field.key, None))


def _drop(requirement: Requirement, question: Question) -> Question:
    return question._replace(requirements=tuple(each for each in question.requirements if each != requirement))


def _relax_design(game: Game, relaxation: Relaxation, question: Question) -> Question:
    choices, _ = question.with_defaults(game)
    return question._replace(design=question.design.choosing(relaxation.change(choices)))


def _vary(key: str, question: Question) -> Question:
    return question._replace(keep=question.keep - {key})


def _free(part: str, question: Question) -> Question:
    return question._replace(insist=question.insist - {part}, forbid=question.forbid - {part})


def _set_mode(key: str, mode: str | None, question: Question) -> Question:
    return question._replace(situation={**question.situation, key: mode})
