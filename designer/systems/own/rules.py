"""Checks the tables of a game's file, and gives the rules that they state. Every mistake has its place."""

import re
from collections.abc import Callable, Collection, Mapping
from copy import replace
from functools import partial
from typing import Any, NamedTuple

from designer.core.errors import InvalidInput, fold, nearest, quoted, unknown
from designer.core.forms.fields import Amount, Field, Text, Whole, Words, read_list
from designer.core.forms.form import folded_keys, read_each, read_table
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
_GROUPS = {"weapon": "", "shooter": SHOOTER, "target": TARGET}
_LABEL, _HELP = Text("", "", longest=60), Text("", "", longest=400)


class RangeBand(NamedTuple):
    """The roll that hits out to a distance."""

    name: str
    to: Formula
    hit: Node


class Mode(NamedTuple):
    """A way of firing. A weapon has it if it holds the `rounds` and meets any `needs`."""

    name: str = ""
    rounds: Formula = 1
    needs: Node | None = None
    values: Mapping[str, Formula] = frozendict()


class Rules:
    """The rules in a game's tables. Raises `InvalidInput` with every mistake.

    `check_mapping` reads the keys of a weapon's figure that are among `mapping_keys`.
    """

    def __init__(
        self,
        table: Mapping[str, Any],
        mapping_keys: Collection[str],
        check_mapping: Callable[[Mapping[str, Any], Field, list[str]], Mapping[str, object]],
    ) -> None:
        self.weapon: dict[str, Figure] = {}
        self.people: dict[str, Figure] = {}
        self.bands: list[RangeBand] = []
        self.modes: dict[str, Mode] = {}
        self.damage: Formula | None = None
        self.down: Formula | None = None
        self._mapping_keys, self._check_mapping = mapping_keys, check_mapping
        read_each({group: table.get(group, {}) for group in _GROUPS}, self._read_figures)
        if not self.weapon:
            raise InvalidInput.because("needs at least one figure", "weapon")
        # Only now, since a mistake in a figure would also show as an unknown name in each formula.
        _read(table, {"attack": self._read_attack})

    def of_type(self, type: str) -> list[str]:
        return [key for key, figure in self.weapon.items() if figure.type == type]

    def _read_figures(self, group: str, raw: object) -> None:
        read_each(_at_most(folded_keys(raw), MOST_FIGURES), partial(self._read_figure, _GROUPS[group]))

    def _read_figure(self, person: str, key: str, raw: object) -> None:
        if not _KEY.fullmatch(key) or key in _RESERVED or (person and key in _RESERVED_FOR_PEOPLE):
            raise InvalidInput.because("cannot be a figure's key; use another word, of letters, digits and _")
        if key in self.weapon or key in self.people:
            raise InvalidInput.because("is already the key of another figure")
        table = own_table(raw if isinstance(raw, dict) else {"default": raw}, (*_FIGURE_KEYS, *self._mapping_keys))
        type = fold(_read(table, {"type": _LABEL.read}, type="number")["type"])
        if type not in TYPES:
            raise InvalidInput.because(unknown("type", type, TYPES), "type")
        field = TYPES[type]
        if person and type == "number" and not isinstance(table.get("default"), float):
            field = Whole("", "", 0, least=-(10**6))
        if isinstance(field, Amount):
            field = replace(field, unit=self._unit(table, type, field.unit))
        readers = {"label": _name, "default": field.read, "help": _HELP.read, "was": Words("", "").read}
        given = _read(table, readers, label=key.replace("_", " ").strip().capitalize() or key, was=[])
        was = tuple(map(fold, given.pop("was")))
        field = replace(field, key=key, group=person, **given)
        mapping = {word: table[word] for word in self._mapping_keys if word in table and not person}
        if mapping:
            numbers = [key for key, each in self.weapon.items() if each.mapping and isinstance(each.field, Amount)]
            # A formula has only whole numbers.
            mapping = {**({"nearest": 1} if type == "dice" else {}), **self._check_mapping(mapping, field, numbers)}
        (self.people if person else self.weapon)[key] = Figure(type, field, was, mapping)

    def _unit(self, table: Mapping[str, Any], type: str, usual: str) -> str:
        """Reads a figure's unit. Distances share one, since formulas compare them; so do masses, and prices."""
        shared = [each.unit for each in (self.weapon | self.people).values() if each.type == type != "number"]
        unit: str = _read(table, {"unit": _name}).get("unit", shared[0] if shared else usual)
        if shared and unit != shared[0]:
            raise InvalidInput.because(f"every {type} must have the first one's unit, {quoted(shared[0])}", "unit")
        if unit in ("%", "dots") or (unit == "$" and type != "money"):
            raise InvalidInput.because(f"{quoted(unit)} cannot be this figure's unit; put it in the label", "unit")
        return unit

    def _keys(self, *but: str) -> list[str]:
        """Lists the figures that a formula can use, leaving out some more types."""
        return [key for key, figure in (self.weapon | self.people).items() if figure.type not in ("text", *but)]

    def _read_attack(self, raw: object) -> None:
        attack = own_table(raw, ("damage", "down", "bands", "modes"))
        _read(attack, {"modes": lambda raw: read_each(_numbered(raw, MOST_MODES), self._read_mode)})
        of_mode = [key for mode in self.modes.values() for key in mode.values]
        of_mode += [] if ROUNDS in self.weapon | self.people else [ROUNDS]
        names, plain = self._keys() + of_mode, self._keys("dice")

        def read_band(place: int, raw: object) -> RangeBand:
            to, hit = _formula(plain + of_mode, dice=False), _formula(names, compares=True)
            readers = {"name": _name, "to": to, "hit": hit}
            return RangeBand(**_read(own_table(raw, readers), readers, name=f"Band {place}", to=None, hit=None))

        def read_bands(raw: object) -> list[RangeBand]:
            if raw == []:
                raise InvalidInput.because("needs at least one range band")
            return list(read_each(_numbered(raw, MOST_BANDS), read_band).values())

        readers = {"bands": read_bands, "damage": _formula([*names, MARGIN]), "down": _formula(plain, dice=False)}
        found = _read(attack, readers, bands=[], **({"damage": None} if "down" in attack else {}))
        self.bands, self.damage, self.down = found["bands"], found.get("damage"), found.get("down")

    def _read_mode(self, place: int, raw: object) -> None:
        of_weapon = [key for key in self._keys("dice") if key in self.weapon]
        readers = {
            "name": _name,
            ROUNDS: _formula(of_weapon, dice=False),
            "needs": _formula(of_weapon, compares=True, dice=False),
            "values": lambda raw: read_each(_at_most(folded_keys(raw), MOST_FIGURES), self._read_value),
        }
        mode = Mode(**_read(own_table(raw, readers), readers))
        key = "-".join(fold(mode.name).split())
        if not key or key in self.modes:
            raise InvalidInput.because("each fire mode needs a name of its own", "name")
        self.modes[key] = mode

    def _read_value(self, key: str, raw: object) -> Formula:
        if not _KEY.fullmatch(key) or key in (*self.weapon, *self.people, *_RESERVED, ROUNDS):
            raise InvalidInput.because("needs a key of its own, of letters, digits and _")
        return _formula(self._keys())(raw)


def _formula(names: Collection[str], **allowed: bool) -> Callable[[object], Formula]:
    """Makes a reader of formulas over these names."""

    def read(raw: object) -> Formula:
        if raw is None:
            raise InvalidInput.because("is missing")
        text = str(raw) if type(raw) is int and raw.bit_length() < 64 else raw
        return parse(Text("", "", verbatim=True).read(text), names, **allowed)

    return read


def _numbered(raw: object, most: int) -> dict[int, object]:
    return dict(enumerate(_at_most(read_list(raw, "a list of tables"), most), start=1))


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


def _read(table: Mapping[str, Any], readers: Mapping[str, Any], **absent: object) -> dict[str, Any]:
    """Reads the keys that have readers. `absent` is what is read in place of one that the table lacks."""
    return read_table({key: raw for key, raw in {**absent, **table}.items() if key in readers}, readers)


def _name(raw: object) -> str:
    name = " ".join(_LABEL.read(raw).split())
    if not (name and name.isprintable()):
        raise InvalidInput.because("expected a word or a few")
    return name
