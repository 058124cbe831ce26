"""Checks the tables of a game's file, and gives the rules that they state. Every mistake has its place."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import replace
from typing import Any, NamedTuple, cast

from designer.core.errors import InputIssue, InvalidInput, fold, nearest, quoted, unknown
from designer.core.forms.fields import Amount, Field, Text, Whole, Words, read_list
from designer.core.forms.form import Form, folded_keys
from designer.core.formula import Formula, Node
from designer.core.game import SHOOTER, TARGET
from designer.core.odds import FARTHEST
from designer.systems.own.chances import MARGIN
from designer.systems.own.figures import DiceText, Figure
from designer.systems.own.formulas import FUNCTIONS, parse

MOST_FIGURES, MOST_BANDS, MOST_MODES = 40, 12, 8
ROUNDS = "rounds"
TYPES: Mapping[str, Field] = {
    "number": Amount("", "", 0, least=-(10**6)),
    "dice": DiceText("", "", "1d6", help="Dice and numbers, such as 2d6+1."),
    "text": Text("", ""),
    "distance": Amount("", "", 0, most=FARTHEST, unit="m"),
    "mass": Amount("", "", 0, most=10**9, unit="kg"),
    "money": Amount("", "", 0, most=10**12, unit="$"),
}

_FIGURE_KEYS = ("type", "label", "default", "unit", "help", "was")
_KEY = re.compile(r"(?!d\d|d$)[^\W\d]\w{0,39}")
_RESERVED = (MARGIN, *FUNCTIONS)
_RESERVED_FOR_PEOPLE = ("mode", "attacks", "load")
_WAS = Words("", "")
_LABEL = Text("", "", longest=60)


class RangeBand(NamedTuple):
    """The roll that hits out to a distance."""

    name: str
    to: Formula
    hit: Node


class Mode(NamedTuple):
    """A way of firing. A weapon has it if it holds the `rounds` and meets any `needs`."""

    name: str
    rounds: Formula = 1
    needs: Node | None = None
    values: Mapping[str, Formula] = frozendict()


class Rules:
    """The rules in a game's tables. Raises `InvalidInput` with every mistake.

    `check_mapping` is given the keys of a weapon's figure that are among `mapping_keys`.
    """

    def __init__(
        self,
        table: Mapping[str, Any],
        mapping_keys: Collection[str],
        check_mapping: Callable[[Mapping[str, Any], Field, list[str]], object],
    ) -> None:
        self.weapon: dict[str, Figure] = {}
        self.people: dict[str, Figure] = {}
        self.bands: list[RangeBand] = []
        self.modes: dict[str, Mode] = {}
        self.damage: Formula | None = None
        self.down: Formula | None = None
        self._issues: list[InputIssue] = []
        self._mapping_keys, self._check_mapping = mapping_keys, check_mapping
        for group in ("Weapon", SHOOTER, TARGET):
            with self._at(fold(group)):
                for key, raw in _at_most(folded_keys(table.get(fold(group), {})), MOST_FIGURES).items():
                    with self._at(key):
                        self._read_figure(key, raw, group)
        if not (self.weapon or self._issues):
            self._issues.append(InputIssue("weapon", "needs at least one figure"))
        # A mistake in a figure would also show as an unknown name in each formula.
        if "attack" in table and not self._issues:
            with self._at("attack"):
                self._read_attack(own_table(table["attack"], ("damage", "down", "bands", "modes")))
        if self._issues:
            raise InvalidInput(*self._issues[: Form.MOST_ISSUES])

    def of_type(self, type: str) -> list[str]:
        return [key for key, figure in self.weapon.items() if figure.type == type]

    @contextmanager
    def _at(self, key: object) -> Iterator[None]:
        """Puts every mistake that is found inside under this key, and goes on."""
        first = len(self._issues)
        try:
            yield
        except InvalidInput as invalid:
            self._issues += invalid.issues
        self._issues[first:] = InvalidInput(*self._issues[first:]).under(str(key)[:60])

    def _read_figure(self, key: str, raw: object, group: str) -> None:
        is_person = group in (SHOOTER, TARGET)
        if not _KEY.fullmatch(key) or key in _RESERVED or (is_person and key in _RESERVED_FOR_PEOPLE):
            raise InvalidInput.because("cannot be a figure's key; use another word, of letters, digits and _")
        if key in self.weapon or key in self.people:
            raise InvalidInput.because("is already the key of another figure")
        table = own_table(raw if isinstance(raw, dict) else {"default": raw}, (*_FIGURE_KEYS, *self._mapping_keys))
        type = fold(_read(table, "type", _LABEL.read, "number"))
        if type not in TYPES:
            raise InvalidInput.because(unknown("type", type, TYPES), "type")
        field = TYPES[type]
        if is_person and type == "number" and not isinstance(table.get("default"), float):
            field = Whole("", "", 0, least=-(10**6))
        if isinstance(field, Amount):
            field = replace(field, unit=self._unit(table, type, field.unit))
        label = _read(table, "label", _name, key.replace("_", " ").strip().capitalize() or key)
        default = _read(table, "default", field.read, field.default)
        help = _read(table, "help", Text("", "", longest=400).read, field.help)
        field = replace(field, key=key, label=label, default=default, help=help, group=group if is_person else "")
        mapping = {word: table[word] for word in self._mapping_keys if word in table and not is_person}
        if mapping:
            numbers = [key for key, each in self.weapon.items() if each.mapping and isinstance(each.field, Amount)]
            self._check_mapping(mapping, field, numbers)
        was = tuple(map(fold, _read(table, "was", _WAS.read, _WAS.default)))
        (self.people if is_person else self.weapon)[key] = Figure(type, field, was, mapping)

    def _unit(self, table: Mapping[str, Any], type: str, usual: str) -> str:
        """Reads a figure's unit. Distances share one, since formulas compare them; so do masses, and prices."""
        shared = [each.unit for each in (self.weapon | self.people).values() if each.type == type != "number"]
        unit = _read(table, "unit", _name, shared[0] if shared else usual)
        if shared and unit != shared[0]:
            raise InvalidInput.because(f"every {type} must have the first one's unit, {quoted(shared[0])}", "unit")
        if unit in ("%", "dots") or (unit == "$" and type != "money"):
            raise InvalidInput.because(f"{quoted(unit)} cannot be this figure's unit; put it in the label", "unit")
        return unit

    def _read_attack(self, attack: Mapping[str, Any]) -> None:
        weapon = [key for key, figure in self.weapon.items() if figure.type != "text"]
        figures = weapon + [key for key, figure in self.people.items() if figure.type != "text"]
        plain = [key for key in figures if (self.weapon | self.people)[key].type != "dice"]
        for place, raw in enumerate(self._list(attack, "modes", MOST_MODES), start=1):
            with self._at(f"modes.{place}"):
                self._read_mode(own_table(raw, Mode._fields), [key for key in weapon if key in plain], figures)
        names = [*figures, *(key for mode in self.modes.values() for key in mode.values)]
        names += [] if ROUNDS in self.weapon | self.people else [ROUNDS]
        bands = self._list(attack, "bands", MOST_BANDS)
        if not (bands or self._issues):
            self._issues.append(InputIssue("bands", "needs at least one range band"))
        for place, raw in enumerate(bands, start=1):
            with self._at(f"bands.{place}"):
                band = own_table(raw, RangeBand._fields)
                to = self._formula(band, "to", [key for key in names if key in plain or key not in figures], dice=False)
                hit = cast(Node, self._formula(band, "hit", names, compares=True))
                self.bands.append(RangeBand(_read(band, "name", _name, f"Band {place}"), to, hit))
        if "damage" in attack or "down" in attack:
            self.damage = self._formula(attack, "damage", [*names, MARGIN])
        if "down" in attack:
            self.down = self._formula(attack, "down", plain, dice=False)

    def _read_mode(self, table: Mapping[str, Any], of_weapon: list[str], figures: list[str]) -> None:
        name = _read(table, "name", _name, "")
        key = "-".join(fold(name).split())
        if not key or key in self.modes:
            raise InvalidInput.because("each fire mode needs a name of its own", "name")
        rounds = self._formula({ROUNDS: 1, **table}, ROUNDS, of_weapon, dice=False)
        needs = self._formula(table, "needs", of_weapon, compares=True, dice=False) if "needs" in table else None
        values = {}
        with self._at("values"):
            given = _at_most(folded_keys(table.get("values", {})), MOST_FIGURES)
            for each in given:
                if not _KEY.fullmatch(each) or each in (*self.weapon, *self.people, *_RESERVED, ROUNDS):
                    raise InvalidInput.because("needs a key of its own, of letters, digits and _", each[:60])
                values[each] = self._formula(given, each, figures)
        self.modes[key] = Mode(name, rounds, cast("Node | None", needs), values)

    def _list(self, table: Mapping[str, Any], key: str, most: int) -> list[object]:
        with self._at(key):
            return _at_most(read_list(table.get(key, []), "a list of tables"), most)
        return []

    def _formula(self, table: Mapping[str, Any], key: str, names: Collection[str], **allowed: bool) -> Formula:
        with self._at(key):
            if key not in table:
                raise InvalidInput.because("is missing")
            raw = table[key]
            text = str(raw) if type(raw) is int and raw.bit_length() < 64 else raw
            return parse(Text("", "", verbatim=True).read(text), names, **allowed)
        return 0


def own_table(raw: object, keys: Collection[str]) -> dict[str, Any]:
    """Reads a table. A key that is nearly one of its own is a mistake, and any other is left alone."""
    table = _at_most(folded_keys(raw), MOST_FIGURES)
    for key in table:
        if key not in keys and (meant := nearest(key, set(keys) - table.keys(), cutoff=0.7)):
            raise InvalidInput.because(unknown("key", key, [meant]), key[:60])
    return table


def _at_most[Items: Collection[object]](items: Items, most: int) -> Items:
    if len(items) > most:
        raise InvalidInput.because(f"has {len(items):,} items; the limit is {most}")
    return items


def _read[T](table: Mapping[str, Any], key: str, read: Callable[[object], T], default: T) -> T:
    try:
        return read(table[key]) if key in table else default
    except InvalidInput as invalid:
        raise InvalidInput(*invalid.under(key)) from None


def _name(raw: object) -> str:
    name = " ".join(_LABEL.read(raw).split())
    if not (name and name.isprintable()):
        raise InvalidInput.because("expected a word or a few")
    return name
