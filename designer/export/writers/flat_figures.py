"""A weapon under flat keys that name their units, for spreadsheets and note properties."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from designer.core.derived import Derived
from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Number, Value
from designer.core.stats import Stat
from designer.export.report import Report
from designer.export.text_layout import clean

OWN_COLUMNS = ("name", "system", "description", "legal", "id", "kind", "tags", "notes", "remarks", "notices", "typed")
"""Keys that say something else of a weapon, which a figure of a user's game must not take."""

_PLACES = 6


def about(weapon: Evaluation, card: Report) -> dict[str, Value]:
    """Lists the properties that say what a weapon is.

    A weapon with no description of its own is described by its kind.
    """
    description = "\n".join(card.description) or card.kind
    return {"name": card.name, "system": weapon.game.id, "description": description, "legal": weapon.sheet.legal}


def flat_figures(stats: Iterable[Stat], figures: Mapping[str, Derived], notation: Notation) -> dict[str, Value]:
    """Puts figures under keys that name their units.

    `mass_loaded` becomes `mass_loaded_kg`, or `mass_loaded_lb` in imperial units. Words are as they are shown.
    """
    flat: dict[str, Value] = {}
    for stat in stats:
        if stat.key not in figures:
            continue
        value: Value = figures[stat.key].value
        unit, factor = notation.conversion(stat.unit)
        if isinstance(value, str):
            value = clean(notation.show(value, stat))
        elif value is not None and factor != 1:
            value *= Fraction(factor)
        key = _with_unit(stat.key, unit)
        flat[f"{key}-figure" if key in OWN_COLUMNS else key] = value
    return flat


def _with_unit(key: str, unit: str) -> str:
    already_named = key.rpartition("_")[2] == unit
    return f"{key}_{unit}" if unit.isalpha() and not already_named else key


def bare_number(value: Number, decimal: str = ".") -> str:
    """Writes a number with no thousands separator and no exponent, so that any program reads it."""
    return Notation(decimal=decimal, group="").number(value, _PLACES)
