"""Semiautomagic guns as players list them: a calibre, and parts by name."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import ClassVar

from designer.core.cells import Cell, is_option, listed, option_named, spelling
from designer.core.columns import Column, Columns
from designer.core.errors import InvalidInput, unknown
from designer.core.form import Records
from designer.core.options import Choice, Option, Picker

_CALIBRE = re.compile(r"(?P<bore>\d{0,4}[.,]?\d{1,4})(?!\d)\s*(?P<rest>.*)", re.DOTALL)
_GAUGE = re.compile(r"g$|ga|bore")
_ONLY_A_UNIT = ("", "mm", "cal", "calibre", "caliber", "g", "ga", "gauge")


class SemiautomagicColumns(Columns):
    """Price, mass, damage and range follow from the parts, so a list's own figures are only checked."""

    headings: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "calibre": ("Caliber", "Cal", "Cartridge"),
        "mods": ("Parts", "Features", "Options"),
        "capacity": ("Clip", "Magazine", "Mag", "Shots"),
        "attachments": ("Accessories",),
    }
    checked = (
        Column("cost", "Cost", ("Cost", "Price"), stats=("cost",)),
        Column("mass_empty", "Empty mass", ("Empty mass", "Mass empty", "Empty weight"), stats=("mass_empty",)),
        Column("mass_loaded", "Loaded mass", ("Loaded mass", "Mass loaded", "Loaded weight"), stats=("mass_loaded",)),
        Column("mass", "Mass", ("Mass", "Weight"), stats=("mass_loaded", "mass_empty")),
        Column("damage", "Damage", ("Damage", "Dmg"), stats=("damage",)),
        Column("range", "Range", ("Range", "Range increment"), stats=("range_increment", "range_max")),
    )
    required = ("calibre",)

    def readers(self) -> Mapping[str, Callable[[Cell], None]]:
        return {"calibre": _calibre, "mods": _parts, "attachments": _attachments}


def _options(cell: Cell, key: str) -> list[Option]:
    field = cell.form.fields[key]
    assert isinstance(field, Picker)
    return list(field.options)


def _calibre(cell: Cell) -> None:
    """By the size of its bore, so that a spreadsheet's `0.45` and `5,56` are read, and `9x19` and `.45 ACP` too."""
    options = _options(cell, "calibre")
    typed = _CALIBRE.fullmatch(cell.text)
    if typed is None:
        cell.give("calibre", cell.text)
        return
    rest = spelling(typed["rest"])
    alike = [option for option in options if _same_bore(option, typed["bore"], rest)]
    named = [option for option in alike if spelling(option.name.partition(" ")[2]) == rest]
    if len(alike) > 1 and len(named) != 1:
        raise InvalidInput.because(f"could be {' or '.join(option.name for option in alike)}; say which")
    if not alike and is_option(cell.text, cell.form.fields["calibre"]) and "." not in cell.text.replace(",", "."):
        alike = [option_named(cell.text, options)]
    if not alike:
        raise InvalidInput.because(unknown("calibre", cell.text, [option.name for option in options]))
    option = (named or alike)[0]
    cell.given["calibre"] = option.id
    if not named and rest not in _ONLY_A_UNIT:
        cell.remarks.append(f"is taken as {option.name}")


def _same_bore(option: Option, bore: str, rest: str) -> bool:
    own = _CALIBRE.fullmatch(option.name)
    if own is None or Decimal(own["bore"].replace(",", ".")) != Decimal(bore.replace(",", ".")):
        return False
    return not rest or bool(_GAUGE.match(rest)) == bool(_GAUGE.match(spelling(own["rest"])))


def _parts(cell: Cell) -> None:
    """A list of parts may name the feed, the ammunition and attachments among the modifications."""
    fields = cell.form.fields
    names: dict[str, list[str]] = {"mods": [], "feed": [], "ammo": [], "attachments": []}
    pickers = {**{key: fields[key] for key in names}, "attachments": _kinds(cell)}
    for name in listed(cell.text):
        key = next((key for key, field in pickers.items() if is_option(name, field)), "mods")
        names[key].append(name)
    cell.give("mods", ", ".join(names["mods"]))
    if len(names["feed"]) > 1:
        raise InvalidInput.because("names more than one feed")
    if names["feed"]:
        cell.imply("feed", names["feed"][0])
    if names["ammo"]:
        cell.give("ammo", ", ".join(names["ammo"]))
    if names["attachments"]:
        _attach(cell, names["attachments"])


def _attachments(cell: Cell) -> None:
    _attach(cell, listed(cell.text))


def _attach(cell: Cell, names: list[str]) -> None:
    kinds = _kinds(cell)
    records = []
    for name in names:
        if is_option(name, kinds):
            records.append({"kind": option_named(name, kinds.options).id})
        else:
            records.append({"name": name})
            cell.remarks.append(f"has {name}, which is not in these rules and is added with no mass or price")
    cell.given["attachments"] = cell.form.fields["attachments"].read(records)


def _kinds(cell: Cell) -> Choice:
    attachments = cell.form.fields["attachments"]
    assert isinstance(attachments, Records)
    kinds = attachments.form.fields[attachments.kinds]
    assert isinstance(kinds, Choice)
    return kinds


COLUMNS = SemiautomagicColumns
