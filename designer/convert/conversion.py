"""A converted design, and the account of how it was reached."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse

from designer.convert.figures import Converted, converted
from designer.convert.mapping import WeaponDocument, holds
from designer.convert.measures import SourceFigure, is_action, measures
from designer.core.design import BEYOND, Conversion, Design
from designer.core.errors import InvalidInput, one_line
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.notation import PLAIN
from designer.core.sheet import Sheet
from designer.storage.bundled import rule_file
from designer.systems import MAIN_SYSTEM, NAMES

# Well within what a design file holds, however many parts or problems the original has.
_LONGEST_LINE = 1000
_MOST_PROBLEMS = 5
_OURS = "The mappings are Weapon Designer's own, and no part of either game. Change any figure as you see fit."


def targets(system: str) -> Sequence[str]:
    """The games that a design of this one converts to."""
    return tuple(other for other in NAMES if other != system) if system == MAIN_SYSTEM else ()


def convert(design: Design, to: str, games: Mapping[str, Game]) -> Design:
    """An ordinary design of the game `to`, under the house rules of `games`. Raises `InvalidInput` if it cannot."""
    if to not in targets(design.system):
        cause = f"{NAMES[design.system]} does not convert to {NAMES.get(to, to)}"
        raise InvalidInput.because(f"{cause}; only {NAMES[MAIN_SYSTEM]} designs convert, to the other games", "system")
    carrier = _Carrier(games[design.system], games[to], design.choices)
    account = tuple(dict.fromkeys(_fitted(line) for line in carrier.account()))
    origin = Conversion(design.system, design.name, account)
    return Design(to, design.name, carrier.result.choices, design.tags, design.notes, origin)


def _fitted(line: str) -> str:
    line = one_line(line)
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"


class _Carrier:
    """One weapon on its way to one game."""

    def __init__(self, source: Game, target: Game, choices: Choices) -> None:
        self.source, self.target = source, target
        self.table: WeaponDocument = rule_file("convert")[target.id]
        self.sheet = source.sheet(choices)
        self.measures = _measures(self.sheet)
        self.result: Converted = converted(self.table, self.measures, target)

    def account(self) -> Iterator[str]:
        choices, how, beyond = self.result
        for key, entry in self.table["figures"].items():
            if (field := self.target.form.fields[key]).shown(choices):
                yield f"{entry['label']}: {field.show(choices[key], PLAIN) or 'none'}, {how[key]}."
        yield from (f"{BEYOND} {self.target.name}: {text}" for text in beyond)
        yield f"No counterpart: {', '.join(self._lost())}."
        if idle := list(self._idle_parts()):
            yield f"No counterpart, or too slight to change how it fights: {', '.join(idle)}."
        errors = [violation.message for violation in self.sheet.violations if violation.severity == "error"]
        yield from (f"The original is illegal: {message}" for message in errors[:_MOST_PROBLEMS])
        yield _OURS

    def _lost(self) -> Iterator[str]:
        yield from (each["text"] for each in self.table["lost"] if holds(each, self.measures))
        choices = self.sheet.choices
        if choices["linked"] > 1:
            yield f"{choices['linked']} linked guns (they become one weapon)"
        if choices["attachments"]:
            yield "what the attachments do"
        if choices["underslung"]:
            yield "the underslung weapon's own attack (build it apart to convert it)"

    def _idle_parts(self) -> Iterator[str]:
        """Those without which the result is the same, but for figures such as weight that every part moves."""
        gun = self.sheet.weapon.gun
        telling = [key for key, entry in self.table["figures"].items() if not entry.get("incidental")]
        for part in filterfalse(is_action, (*gun.mods, *gun.ammo)):
            rest = tuple(held for held in gun.choices[part.table] if held != part.id)
            without = _measures(self.source.sheet({**gun.choices, part.table: rest}))
            other = converted(self.table, without, self.target).choices
            if all(other[key] == self.result.choices[key] for key in telling):
                yield part.name


def _measures(sheet: Sheet) -> dict[str, SourceFigure]:
    return measures(sheet.weapon, rule_file("convert")["measures"])
