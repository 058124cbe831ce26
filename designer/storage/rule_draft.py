"""House rules being edited, before they are applied."""

import re
from collections.abc import Mapping
from typing import Any

from designer.core.errors import InvalidInput, fold
from designer.core.game import Game
from designer.core.numbers import plain
from designer.core.rules import RULINGS, Overlay, Table
from designer.storage.games import load_game


class RuleDraft:
    """One game's. `game` is the last usable state of the draft, and `fault` says why it is not the latest."""

    def __init__(self, applied: Game) -> None:
        self.applied = self.game = applied
        self.overlay: Overlay = applied.rules.overlay
        self.fault = ""
        self._unchanged = self._rulings_only()

    @property
    def edited(self) -> bool:
        return self.overlay != self.applied.rules.overlay

    def cells(self, table: Table, row_id: str) -> Mapping[str, Any]:
        """The house-ruled figures of one row."""
        part: Mapping[str, Any] = self.overlay.get(table.key, {})
        return part if table.single else part.get(row_id, {})

    def is_added(self, table: Table, row_id: str) -> bool:
        return row_id not in self._unchanged.rules.rows[table.key]

    def original(self, table: Table, row_id: str) -> Mapping[str, Any]:
        row = self._unchanged.rules.rows[table.key].get(row_id)
        return row.values if row else table.columns.defaults

    def answer(self, ruling_id: str, answer: str) -> None:
        ours = self.game.rules.rulings[ruling_id].ours
        self._become(_with(self.overlay, (RULINGS, ruling_id), None if answer == ours else answer))
        self._unchanged = self._rulings_only()

    def set(self, table: Table, row_id: str, column: str, value: Any) -> None:
        """A figure put back to what it was is no longer a house rule."""
        needed = self.is_added(table, row_id) and column in table.required
        same = value == self.original(table, row_id)[column] and not needed
        path = (table.key, column) if table.single else (table.key, row_id, column)
        self._become(_with(self.overlay, path, None if same else value))

    def add(self, table: Table, name: str) -> str:
        """Returns the new row's id, which is made from its name."""
        stem = re.sub(r"[^\w.]+", "-", fold(name)).strip("-")[:40] or "new"
        taken = {fold(row_id) for rows in self.game.rules.rows.values() for row_id in rows}
        row_id = next(each for each in (stem, *(f"{stem}-{n}" for n in range(2, 1000))) if each not in taken)
        cells = {column: table.columns.defaults[column] for column in table.required} | {"name": name}
        self._become(_with(self.overlay, (table.key, row_id), cells))
        return row_id

    def revert(self, table: Table, row_id: str) -> None:
        """Takes back every change to a row, which for an added one is the row itself."""
        self._become(_with(self.overlay, (table.key,) if table.single else (table.key, row_id), None))

    def on_top_of(self, current: Overlay) -> Overlay:
        """These edits made to the house rules as they are now, which another program may have changed meanwhile."""
        return _merged(self.applied.rules.overlay, self.overlay, current)

    def _become(self, overlay: Overlay) -> None:
        self.overlay = overlay
        try:
            self.game, self.fault = load_game(self.applied.id, plain(overlay)), ""
        except InvalidInput as invalid:
            self.fault = str(invalid)

    def _rulings_only(self) -> Game:
        return load_game(self.applied.id, {RULINGS: plain(self.overlay.get(RULINGS, {}))})


def _with(table: Mapping[str, Any], path: tuple[str, ...], value: Any) -> dict[str, Any]:
    """A copy with one value set, or removed if it is None. Tables left empty go too."""
    key, *rest = path
    inner = (_with(table.get(key, {}), tuple(rest), value) or None) if rest else value
    return {name: held for name, held in {**table, key: inner}.items() if held is not None}


def _merged(base: Mapping[str, Any], ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    merged = {}
    for key in {**theirs, **ours}:
        old, new, other = base.get(key), ours.get(key), theirs.get(key)
        if new == old or other == old:
            merged[key] = other if new == old else new
        elif isinstance(other, Mapping):
            merged[key] = _merged(old or {}, new or {}, other) or None
        else:
            merged[key] = new
    return {key: value for key, value in merged.items() if value is not None}
