"""The table of fire modes."""

from collections.abc import Collection

from designer.core.derived import Standing
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.sheet import FigureRow
from designer.core.stats import MORE, Stat
from designer.gui.results.differences import gain, value_of, ways_of_firing
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_figure
from designer.gui.widgets.figure_table import FigureTable, TableCell
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours

_SHORT = 4


class ModeTable(FigureTable):
    """The figures of each fire mode, an underslung weapon's too, and what the previewed option would make of them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._ways: dict[str, FigureRow] = {}
        self._columns: list[Stat] = []
        self._basis: object = None
        describe(self, "modes", "Fire modes")
        self.opened.connect(self._explain)

    def refresh(self) -> None:
        shown, previewed = self._session.shown, self._session.previewed
        self._ways = ways_of_firing(shown)
        self._columns = _columns(shown.game, self._ways.values())
        figures = [[way.values.get(stat.key) for stat in self._columns] for way in self._ways.values()]
        names = [way.name for way in self._ways.values()]
        basis = names, self._columns, figures, previewed, self._session.preferences.notation, colours()
        if basis == self._basis:
            return
        self._basis = basis
        after = ways_of_firing(previewed) if previewed else self._ways
        rows = [[TableCell("Mode"), *(TableCell(stat.label, help=stat.help) for stat in self._columns)]]
        rows += [self._row(way, after.get(key)) for key, way in self._ways.items()]
        self.show_rows(rows if self._columns else [], previewing=previewed is not None)

    def _row(self, old: FigureRow, new: FigureRow | None) -> list[TableCell]:
        notation = self._session.preferences.notation
        if new:
            return [TableCell(old.name, bold=True), *(_cell(stat, old, new, notation) for stat in self._columns)]
        muted = colours().muted
        cells = [TableCell(_text(stat, old, notation), muted) for stat in self._columns]
        return [TableCell(f"− {old.name}", muted, bold=True), *cells]

    def _explain(self, row: int, column: int) -> None:
        way, stat = list(self._ways.values())[row], self._columns[column]
        if stat.key in way.values:
            open_figure(self, way.name, way.values[stat.key], stat, self._session.preferences.notation)


def _columns(game: Game, ways: Collection[FigureRow]) -> list[Stat]:
    """None is empty or repeats another. What leads the headline is here only if a second barrel differs in it."""
    columns = []
    for stat in game.stats:
        leads = stat.key in game.headline and stat.better == MORE
        if leads and len({value_of(way.values, stat.key) for way in ways}) > 1:
            columns.append(stat)
    for stat in game.mode_stats:
        if stat not in columns and any(value_of(way.values, stat.key) is not None for way in ways):
            columns.append(stat)
    keys = {stat.key for stat in columns}
    paired = {stat.paired_with for stat in columns}
    return [stat for stat in columns if stat.part_of not in keys and stat.key not in paired]


def _text(stat: Stat, way: FigureRow, notation: Notation) -> str:
    text = notation.show(value_of(way.values, stat.key), stat)
    second = value_of(way.values, stat.paired_with)
    return f"{text}/{notation.number(second)}" if isinstance(second, int) else text


def _cell(stat: Stat, old: FigureRow, new: FigureRow, notation: Notation) -> TableCell:
    text = _text(stat, old, notation)
    becomes = text if new is old else _text(stat, new, notation)
    if becomes != text:
        shown = (
            f"{text} → {becomes}"
            if len(text) <= _SHORT and not stat.words
            else f"→ {becomes.removeprefix(stat.prefix)}"
        )
        return TableCell(shown, colours().of_change(gain(stat, old.values, new.values)))
    if stat.key in old.values and old.values[stat.key].standing is Standing.HOUSE:
        return TableCell(f"{text}*", colours().house, help="House rule")
    return TableCell(text)
