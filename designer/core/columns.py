"""What a game says about lists of its weapons: their headings, and how players write their cells."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import ClassVar, NamedTuple

from designer.core.cells import Cell, Implied
from designer.core.fields import Choices
from designer.core.form import Composite
from designer.core.game import Game
from designer.core.violations import RuleViolation


class Column(NamedTuple):
    """Something that a table's column can be matched to. Of its `headings`, the earlier are the better matches.

    One with `read` fills choices. One with `stats` holds a figure that the rules work out, and is only checked:
    it must agree with one of those stats.
    """

    key: str
    label: str
    headings: tuple[str, ...]
    read: Callable[[Cell], None] | None = None
    stats: tuple[str, ...] = ()


class Columns:
    """The columns of one game. As it stands, each field has one, headed by its key or label.

    Attributes:
        headings: More headings, by field key.
        checked: The figures that lists give and the rules work out.
        unstated: What a row that says nothing has, where a new weapon's default would add something.
        required: The fields without which a row is no weapon.
        in_prose: Patterns to look for in a row's free text, each with the choices that it means.
    """

    headings: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    checked: ClassVar[tuple[Column, ...]] = ()
    unstated: ClassVar[Choices] = {}
    required: ClassVar[tuple[str, ...]] = ()
    in_prose: ClassVar[Mapping[re.Pattern[str], Choices]] = {}

    def __init__(self, game: Game) -> None:
        self.game = game

    def readers(self) -> Mapping[str, Callable[[Cell], None]]:
        """By field key, for cells that hold more than the field's own value or spell it in their own way."""
        return {}

    def implied_by_blanks(self, blank: Collection[str]) -> Mapping[str, Implied]:
        """What follows from a row's leaving these columns empty."""
        return {}

    def violations(self, choices: Choices) -> Iterable[RuleViolation]:
        """A game may find these without all the figures."""
        return self.game.sheet(choices).violations

    def all(self) -> list[Column]:
        readers = self.readers()
        columns = []
        for field in self.game.form:
            if field.key in readers or not isinstance(field, Composite):
                headings = (field.key, field.label, *self.headings.get(field.key, ()))
                columns.append(Column(field.key, field.label, headings, readers.get(field.key, _whole_cell(field.key))))
        return [*columns, *self.checked]


def _whole_cell(key: str) -> Callable[[Cell], None]:
    return lambda cell: cell.give(key, cell.text)
