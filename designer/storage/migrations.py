"""What earlier releases stored, brought up to date. Each step works on raw data, before it is validated."""

from collections.abc import Mapping

from designer.core.form import folded_keys

_FORMAT_1_EXCESS = "Beyond the limits of"
_FORMAT_1_DEFAULTS = {("semiautomagic", "toughness"): 9}


def migrate_design(table: Mapping[str, object], version: int) -> Mapping[str, object]:
    """Format 1 marked a conversion's excesses only by their first words."""
    if version > 1 or not isinstance(table.get("converted"), dict):
        return table
    converted = folded_keys(table["converted"])
    account = converted.get("account")
    lines = account if isinstance(account, list) else []
    excesses = [line for line in lines if str(line).startswith(_FORMAT_1_EXCESS)]
    return {**table, "converted": {"excesses": excesses, **converted}}


def migrate_situation(system: str, values: Mapping[str, object], version: int) -> Mapping[str, object]:
    """Format 1 remembered the window's untouched defaults too, so one that has changed would pass for a choice."""
    if version > 1:
        return values
    return {key: value for key, value in values.items() if ((system, key), value) not in _FORMAT_1_DEFAULTS.items()}
