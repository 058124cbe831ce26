"""Semiautomagic guns as players list them: a calibre, and parts by name."""

import re
from decimal import Decimal

from designer.core.errors import InvalidInput
from designer.core.forms.cells import Cell, Column, Columns, is_option, listed, not_among, option_named, spelling
from designer.core.forms.form import Records
from designer.core.forms.options import Choice, Option

_CALIBRE = re.compile(r"(?P<bore>\d{0,4}[.,]?\d{1,4})(?!\d)\s*(?P<rest>.*)", re.DOTALL)
_GAUGE = re.compile(r"g$|ga|bore")
_ONLY_A_UNIT = ("", "mm", "cal", "calibre", "caliber", "g", "ga", "gauge")
_SAME_BORES = {Decimal(".223"): "5.56", Decimal(".308"): "7.62"}
_MAGAZINE = re.compile(
    r"(?P<before>[a-z ]*)[(,]? ?(?P<rounds>[\d+]+)[ -]?(?:rounds?|rds?|shots?)?\)?(?P<after>[a-z ]*)"
)
_ROMAN = {"I": "1", "II": "2", "III": "3"}
_EVERY_GUNS = ("single", "singleshot", "ball", "standard", "fmj")


def _calibre(cell: Cell) -> None:
    """Finds a calibre by the size of its bore, so that `0.45`, `5,56`, `9x19` and `.45 ACP` are all read."""
    typed = _CALIBRE.fullmatch(cell.text)
    if typed is None:
        cell.give("calibre", cell.text)
        return
    field = cell.form.fields["calibre"]
    assert isinstance(field, Choice)
    options, rest = field.options, spelling(typed["rest"])
    bore = _SAME_BORES.get(Decimal(typed["bore"].replace(",", ".")), typed["bore"])
    alike = [option for option in options if _same_bore(option, bore, rest)]
    named = [option for option in alike if spelling(option.name.partition(" ")[2]) == rest]
    if len(alike) > 1 and len(named) != 1:
        raise InvalidInput.because(f"could be {' or '.join(option.name for option in alike)}; say which")
    if not alike and is_option(cell.text, field) and "." not in cell.text.replace(",", "."):
        alike = [option_named(cell.text, options)]
    if not alike:
        raise not_among(cell.text, options)
    option = (named or alike)[0]
    cell.given["calibre"] = option.id
    if bore != typed["bore"] or not (named or rest in _ONLY_A_UNIT):
        cell.remarks.append(f"is taken as {option.name}")


def _same_bore(option: Option, bore: str, rest: str) -> bool:
    own = _CALIBRE.fullmatch(option.name)
    if own is None or Decimal(own["bore"].replace(",", ".")) != Decimal(bore.replace(",", ".")):
        return False
    return not rest or bool(_GAUGE.match(rest)) == bool(_GAUGE.match(spelling(own["rest"])))


def _own_name(cell: Cell, name: str) -> str:
    """What these rules call a part. One that house rules have by that very name is left alone."""
    if any(is_option(name, cell.form.fields[key]) for key in ("mods", "feed", "ammo")):
        return name
    if guess := cell.synonyms["first_levels"].get(spelling(name)):
        cell.remarks.append(f"has {name}, which is taken as {guess}")
        return guess
    return cell.synonyms["parts"].get(spelling(name)) or " ".join(_ROMAN.get(part, part) for part in name.split())


def _own_names(cell: Cell) -> list[str]:
    return [_own_name(cell, name) for name in listed(cell.text) if spelling(name) not in _EVERY_GUNS]


def _capacity(cell: Cell) -> None:
    """Reads the rounds, and the feed if that is named too, as in `30-round box` or `Belt (100)`."""
    found = _MAGAZINE.fullmatch(cell.text.lower())
    cell.give("capacity", found["rounds"] if found else cell.text)
    feed = f"{found['before']}{found['after']}".strip() if found else ""
    if feed:
        cell.imply("feed", _own_name(cell, feed))


def _ammunition(cell: Cell) -> None:
    """Reads types of ammunition, or a number of rounds, which many lists head Ammo."""
    if cell.text.replace("+", "").isdigit():
        cell.imply("capacity", cell.text)
    else:
        cell.give("ammo", ", ".join(_own_names(cell)))


def _parts(cell: Cell) -> None:
    """Reads a list of parts, which may name the feed, the ammunition and attachments among the modifications."""
    fields = cell.form.fields
    names: dict[str, list[str]] = {"mods": [], "feed": [], "ammo": [], "attachments": []}
    pickers = {**{key: fields[key] for key in names}, "attachments": _kinds(cell)}
    for name in _own_names(cell):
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


COLUMNS = Columns(
    readers={
        "calibre": _calibre,
        "mods": _parts,
        "feed": lambda cell: cell.give("feed", _own_name(cell, cell.text)),
        "capacity": _capacity,
        "ammo": _ammunition,
        "attachments": lambda cell: _attach(cell, listed(cell.text)),
    },
    # These follow from the parts, so a list's own figures are only checked.
    checked=(
        Column("cost", "Cost", ("Cost", "Price"), stats=("cost",)),
        Column("mass_empty", "Empty mass", ("Empty mass", "Mass empty", "Empty weight"), stats=("mass_empty",)),
        Column("mass_loaded", "Loaded mass", ("Loaded mass", "Mass loaded", "Loaded weight"), stats=("mass_loaded",)),
        Column("mass", "Mass", ("Mass", "Weight"), stats=("mass_loaded", "mass_empty")),
        Column("damage", "Damage", ("Damage", "Dmg"), stats=("damage",)),
        Column("range", "Range", ("Range", "Range increment"), stats=("range_increment", "range_max")),
    ),
    required=("calibre",),
)
