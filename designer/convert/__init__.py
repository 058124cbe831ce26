"""Carries a Semiautomagic design to the other games by the mappings in `convert.toml`, with an account of how."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from designer.convert.mapping import apply_mapping, convert_figures, texts_that_hold
from designer.convert.measures import Measures, is_action, measure
from designer.core.design import Conversion, Design
from designer.core.errors import InvalidInput, one_line
from designer.core.forms.fields import Choices
from designer.core.forms.loads import AMMO, LOADS
from designer.core.game import Game
from designer.core.notation import PLAIN
from designer.storage.bundled import rule_file
from designer.systems import MAIN_SYSTEM, NAMES
from designer.systems.semiautomagic.game import Semiautomagic

# Well within what a design file holds, however many parts or problems the original has.
_LONGEST_LINE = 1000
_MOST_PROBLEMS = 5
_OURS = "The mappings are Weapon Designer's own, and no part of either game. Change any figure as you see fit."


def targets(system: str) -> Sequence[str]:
    """The games that a design of this one converts to."""
    return tuple(other for other in NAMES if other != system) if system == MAIN_SYSTEM else ()


def convert(design: Design, to: str, games: Mapping[str, Game]) -> Design:
    """A new design of the game `to`, with no id, under the house rules of `games`. Raises `InvalidInput`."""
    source = games[design.system]
    if not isinstance(source, Semiautomagic) or to not in targets(design.system):
        cause = f"{NAMES[design.system]} does not convert to {NAMES.get(to, to)}"
        raise InvalidInput.because(f"{cause}; only {NAMES[MAIN_SYSTEM]} designs convert, to the other games", "system")
    converter = _Converter(source, games[to], design.choices)
    origin = Conversion(design.system, design.name, _storable(converter.account()), _storable(converter.excesses()))
    return Design(
        to, design.name, converter.choices(), design.tags, design.notes, origin, description=design.description
    )


def _storable(lines: Iterable[str]) -> tuple[str, ...]:
    """The lines without repeats, each short enough for a design file."""
    short = (line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in map(one_line, lines))
    return tuple(dict.fromkeys(short))


class _Converter:
    """Converts one weapon to one game, and explains the result."""

    def __init__(self, source: Semiautomagic, target: Game, choices: Choices) -> None:
        self.source, self.target = source, target
        self.table = rule_file("convert")[target.id]
        self.sheet = source.sheet(choices)
        self.measures = self._measure({})
        self.result = convert_figures(self.table, self.measures, target)
        self.loads = self._carried_loads()

    def choices(self) -> Choices:
        return {**self.result.choices, LOADS: tuple(self.loads.values())} if self.loads else self.result.choices

    def excesses(self) -> list[str]:
        return [f"Beyond the limits of {self.target.name}: {text}" for text in self.result.excesses]

    def account(self) -> Iterator[str]:
        choices = self.result.choices
        for key, mapping in self.table["figures"].items():
            field = self.target.form.fields[key]
            if field.shown(choices):
                shown = field.show(choices[key], PLAIN).removesuffix(".") or "none"
                yield f"{mapping['label']}: {shown}, {self.result.how[key]}."
        if self.loads:
            yield f"Loads: {', '.join(self.loads)}, which differ only in their kind of ammunition."
        yield from self.excesses()
        lost = texts_that_hold([*self.table["lost"], *rule_file("convert")["lost"]], self.measures)
        lost += [f"the {load.name} load" for load in self.sheet.loads[1:] if load.name not in self.loads]
        yield f"No counterpart: {', '.join(lost)}."
        idle = ", ".join(self._idle_parts())
        if idle:
            yield f"No counterpart, or too slight to change how it fights: {idle}."
        errors = [violation.message for violation in self.sheet.violations if violation.severity == "error"]
        for message in errors[:_MOST_PROBLEMS]:
            yield f"The original is illegal: {message}"
        yield _OURS

    def _carried_loads(self) -> dict[str, Choices]:
        """By name, the other loads that become a legal kind of ammunition that is not the usual one."""
        carried: dict[str, Choices] = {}
        field, usual = self.target.loads_field, self.result.choices
        if field is None or not field.shown(usual):
            return carried
        for load in self.sheet.loads[1:]:
            ammo = apply_mapping(self.table["figures"][AMMO], self._measure({AMMO: load.ammo})).value
            if ammo != usual[AMMO] and self.target.sheet({**usual, AMMO: ammo}).legal:
                carried[load.name] = {"name": load.name, AMMO: ammo}
        return carried

    def _idle_parts(self) -> Iterator[str]:
        """The parts without which the result is the same, but for figures such as weight that all move."""
        gun = self.sheet.weapon.gun
        compared = [key for key, mapping in self.table["figures"].items() if not mapping.get("incidental")]
        for part in (*gun.mods, *gun.ammo):
            if not is_action(part):
                without = convert_figures(self.table, self._measure(gun.without(part)), self.target).choices
                if all(without[key] == self.result.choices[key] for key in compared):
                    yield part.name

    def _measure(self, changes: Choices) -> Measures:
        figures = self.source.figures({**self.sheet.choices, **changes}, self.sheet.situation)
        return measure(figures.weapon, rule_file("convert")["measures"])
