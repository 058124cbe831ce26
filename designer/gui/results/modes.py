"""The table of fire modes."""

from itertools import chain

from designer.core.derived import Derived, Standing
from designer.core.notation import NOT_APPLICABLE, Notation
from designer.core.sheet import FigureRow
from designer.core.stats import Stat
from designer.gui.results.differences import gain
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_figure
from designer.gui.widgets.figure_table import FigureTable, TableCell
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import Colours, colours

_USUAL_MODES = 3
_SHORT = 4


class ModeTable(FigureTable):
    """Each fire mode's figures, and what the previewed option would make of them."""

    def __init__(self, session: Session) -> None:
        super().__init__(least_rows=_USUAL_MODES + 1)
        self._session = session
        self._columns: list[Stat] = []
        describe(self, "modes", "Fire modes")
        self.opened.connect(self._explain)

    def refresh(self) -> None:
        (_, game, sheet), previewed = self._session.shown, self._session.previewed
        theme, notation = colours(), self._session.preferences.notation
        after = previewed.sheet.modes if previewed else sheet.modes
        # A previewed mode is listed only if there is room: the plot must not jump as the pointer passes.
        keys = list({**sheet.modes, **after})[: max(len(sheet.modes), _USUAL_MODES)]
        lines = [(sheet.modes.get(key), after.get(key)) for key in keys]
        modes = filter(None, chain.from_iterable(lines))
        used = {key for mode in modes for key in mode.values}
        self._columns = [stat for stat in game.mode_stats if stat.key in used]
        heading = [TableCell("Mode"), *(TableCell(stat.label, help=stat.help) for stat in self._columns)]
        self.show_rows([heading, *(self._row(old, new, theme, notation) for old, new in lines)] if lines else [])

    def _row(self, old: FigureRow | None, new: FigureRow | None, theme: Colours, notation: Notation) -> list[TableCell]:
        if old and new:
            cells = (_cell(s, old.values.get(s.key), new.values.get(s.key), theme, notation) for s in self._columns)
            return [TableCell(old.name, bold=True), *cells]
        line, sign, ink = (old, "−", theme.muted) if old else (new, "+", theme.accent)
        assert line
        return [
            TableCell(f"{sign} {line.name}", ink, True),
            *(TableCell(_text(s, line.values.get(s.key), notation), ink) for s in self._columns),
        ]

    def _explain(self, row: int, column: int) -> None:
        modes, stat = list(self._session.shown.sheet.modes.values()), self._columns[column]
        figure = modes[row].values.get(stat.key) if row < len(modes) else None
        if figure:
            open_figure(self, modes[row].name, figure, stat, self._session.preferences.notation)


def _text(stat: Stat, figure: Derived | None, notation: Notation) -> str:
    return notation.show(figure.value, stat) if figure else NOT_APPLICABLE


def _cell(stat: Stat, old: Derived | None, new: Derived | None, theme: Colours, notation: Notation) -> TableCell:
    text = _text(stat, old, notation)
    becomes = text if new is old else _text(stat, new, notation)
    if becomes != text:
        change = gain(stat, old.value, new.value) if old and new else 0
        return TableCell(
            f"{text} → {becomes}" if len(text) <= _SHORT else f"→ {becomes.removeprefix(stat.prefix)}",
            theme.of_change(change),
            bold=True,
        )
    if old and old.standing is Standing.HOUSE:
        return TableCell(f"{text}*", theme.house, help="House rule")
    return TableCell(text)
