"""What a game says about lists of its weapons: their headings, and how players write their cells."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import ClassVar, NamedTuple

from designer.core.cells import Cell, Implied, spelling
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
        in_prose: Patterns to look for in a row's free text, each with the cells that it stands for.
            These may quote its groups.
        synonyms: By field key, the id of an option for each other `spelling` of it.
    """

    headings: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    checked: ClassVar[tuple[Column, ...]] = ()
    unstated: ClassVar[Choices] = {}
    required: ClassVar[tuple[str, ...]] = ()
    in_prose: ClassVar[Mapping[re.Pattern[str], Mapping[str, str]]] = {}
    synonyms: ClassVar[Mapping[str, Mapping[str, str]]] = {}

    def __init__(self, game: Game) -> None:
        self.game = game

    def readers(self) -> Mapping[str, Callable[[Cell], None]]:
        """By field key, for cells that hold more than the field's own value or spell it in their own way."""
        return {}

    def implied_by_blanks(self, blank: Collection[str], stated: Collection[str]) -> Mapping[str, Implied]:
        """What follows from a row's leaving some columns empty, and stating only these choices."""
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
                read = readers.get(field.key, partial(self._whole_cell, field.key))
                columns.append(Column(field.key, field.label, headings, read))
        return [*columns, *self.checked]

    def _whole_cell(self, key: str, cell: Cell) -> None:
        cell.give(key, self.synonyms.get(key, {}).get(spelling(cell.text), cell.text))
