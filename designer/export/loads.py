"""A design's other loads, in the words of its game's stat block."""

from collections.abc import Iterator

from designer.core.block import BlockEntry
from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.export.rolls import by_load


def load_entries(weapon: Evaluation, notation: Notation) -> Iterator[BlockEntry]:
    """For each load but the one in the gun, the lines of the stat block that it changes."""
    if len(weapon.sheet.loads) < 2:
        return
    as_loaded = _lines(weapon, notation)
    for name, loaded in by_load(weapon):
        if name:
            lines = _lines(loaded, notation)
            changes = [f"{label}: {text}" for label, text in lines.items() if text != as_loaded.get(label)]
            changes += [f"{label}: none" for label in as_loaded if label not in lines]
            yield BlockEntry(f"With {name}", " · ".join(changes) or "no change")


def _lines(weapon: Evaluation, notation: Notation) -> dict[str, str]:
    block = weapon.game.block(weapon.sheet, notation)
    return {entry.label: entry.text for entry in block.entries + block.remarks}
