"""The comparison: pinned weapons, or one weapon's modes or options, on one plot and in one table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from designer.core.game import Game
from designer.core.options import Picker
from designer.core.plot import series_of
from designer.gui.compare.compared import ComparedShot, Comparison, compared_shot, comparisons, each_shot, with_option
from designer.gui.plot.view import OddsPlot
from designer.gui.state.pins import MOST_COMPARED, Pins
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_figure, open_odds, starred
from designer.gui.widgets.buttons import button, menu_button
from designer.gui.widgets.figure_table import FigureTable, TableCell
from designer.gui.widgets.inputs import combo_box, set_options
from designer.gui.widgets.layouts import as_widget, column, fill_as_panel, row, scroll_area
from designer.gui.widgets.text import describe, label, no_shortcut
from designer.gui.widgets.theme import colours
from designer.storage.names import FreeNames

_PINNED, _SHOTS = "pinned", "shots"
_FIRST_OPTIONS = 4


class ComparePage(QWidget):
    """The Compare view: a plot of the compared `shots` over a table of `rows`."""

    def __init__(self, session: Session, pins: Pins, pin_selected: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._pins = session, pins
        self._game: Game | None = None
        self._picked: dict[tuple[str, str], list[str]] = {}
        self.shots: list[ComparedShot] = []
        self.rows: list[Comparison] = []
        self._subject, self._shot = combo_box(), combo_box()
        describe(self._subject, "compare", "What to compare")
        describe(self._shot, "compare-mode", "Fire mode", "A weapon that lacks this mode fires in its first.")
        for box in (self._subject, self._shot):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.currentIndexChanged.connect(self.refresh)
        self._chooser = menu_button("compare-choose", "Choose", self._fill_chooser, "Which ones to compare.")
        self._pinner = button("compare-pin", "Pin selected", pin_selected, "Pin or unpin the selected weapons.")
        self._hint = label(muted=True)
        self._hint.setMinimumWidth(1)
        self.plot = OddsPlot(session.preferences, "compare-", self._shot)
        self.plot.marker_moved.connect(self._tabulate)
        self.table = FigureTable()
        describe(self.table, "comparison", "Comparison")
        self.table.opened.connect(self._explain)
        self._scroll_area = scroll_area()
        self._scroll_area.setWidget(as_widget(column(self.table, None)))
        fill_as_panel(self._scroll_area.viewport())
        top = row(label("Compare", bold=True, scale=1.2), self._subject, self._chooser, self._pinner, (self._hint, 1))
        self.column = column(top, (self.plot, 1), (self._scroll_area, 1), margin=8)
        self.setLayout(self.column)
        fill_as_panel(self)
        session.changed.connect(self.refresh)
        pins.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        game = self._session.game
        if game is not self._game:
            self._game = game
            fields = [field for field in game.form if isinstance(field, Picker) and field.table]
            subjects = {_PINNED: "Pinned weapons", _SHOTS: "This weapon's fire modes"}
            set_options(
                self._subject, subjects | {field.key: f"This weapon's {field.label.lower()}" for field in fields}
            )
        subject = self._subject.currentData()
        self.shots = self._compared_shots(subject)[:MOST_COMPARED]
        self._shot.setVisible(subject != _SHOTS)
        self._chooser.setVisible(subject not in (_PINNED, _SHOTS))
        self._pinner.setVisible(subject == _PINNED)
        few = subject == _PINNED and len(self._pins.of(game.id)) < 2
        self._hint.setText("Select weapons at the left and pin them; up to eight of one game." if few else "")
        series = [series_of(each.weapon, each.shot, name) for each, name in zip(self.shots, self._names(), strict=True)]
        self.plot.show_series(game, series)
        self._tabulate()

    def _compared_shots(self, subject: str) -> list[ComparedShot]:
        session = self._session
        if subject == _SHOTS:
            return each_shot(session.shown)
        if subject == _PINNED:
            # The weapon in hand is shown too while there is room, so that any can be tried against the pinned ones.
            entries = dict.fromkeys([*self._pins.of(session.game.id), session.current])
            weapons = [(entry.name, session.evaluate(entry.design)) for entry in entries if entry.design]
        else:
            field = self._field()
            variants = [with_option(session.shown, field, option) for option in self._picked_options(field)]
            weapons = [("As built", session.shown), *(each for each in variants if each[1].design != session.design)]
        names = {shot.key: shot.name for _, weapon in weapons for shot in session.game.shots(weapon.sheet)}
        set_options(self._shot, {"": "First mode"} | names)
        return [compared_shot(name, weapon, self._shot.currentData()) for name, weapon in weapons]

    def _names(self) -> list[str]:
        """No two alike, and marked if the weapon is illegal."""
        free, names = FreeNames(), []
        for shot in self.shots:
            name = f"{shot.name} ({shot.fires})" if shot.fires else shot.name
            names.append(free.take(name if shot.weapon.sheet.legal else f"✕ {name}"))
        return names

    def _field(self) -> Picker:
        field = self._session.game.form.fields[self._subject.currentData()]
        assert isinstance(field, Picker)
        return field

    def _picked_options(self, field: Picker) -> list[str]:
        """To begin with, the first few that make a legal weapon."""
        key, shown = (self._session.game.id, field.key), self._session.shown
        if key not in self._picked:
            legal = [option for option in field.by_id if with_option(shown, field, option)[1].sheet.legal]
            held = shown.design.choices[field.key]
            start = max(legal.index(str(held)) - 2, 0) if held in legal else 0
            self._picked[key] = (legal or list(field.by_id))[start:][:_FIRST_OPTIONS]
        self._picked[key] = [option for option in self._picked[key] if option in field.by_id]
        return self._picked[key]

    def _fill_chooser(self, menu: QMenu) -> None:
        field = self._field()
        picked = self._picked_options(field)
        for option in field.options:
            action = menu.addAction(no_shortcut(option.name), partial(self.toggle_option, option.id))
            action.setCheckable(True)
            action.setChecked(option.id in picked)
            action.setEnabled(option.id in picked or len(picked) < MOST_COMPARED - 1)

    def toggle_option(self, option_id: str) -> None:
        picked = self._picked_options(self._field())
        if option_id in picked:
            picked.remove(option_id)
        else:
            picked.append(option_id)
        self.refresh()

    def _tabulate(self) -> None:
        theme, notation, marker = colours(), self._session.preferences.notation, self.plot.marker
        self.rows = list(comparisons(self.shots, marker))
        at = f" at {self._session.game.axis.show(marker, notation)}"
        heading = [TableCell(name, theme.curves[place], bold=True) for place, name in enumerate(self._names())]
        lines = [[TableCell("★ marks the best"), *heading]]
        for comparison in self.rows:
            stat, best = comparison.stat, comparison.best
            figures = comparison.figures or [None] * len(self.shots)
            texts = [
                starred(notation.show(value, stat), figure)
                for value, figure in zip(comparison.values, figures, strict=True)
            ]
            cells = [
                TableCell(f"{text} ★", theme.good, True) if place in best else TableCell(text)
                for place, text in enumerate(texts)
            ]
            name = stat.label + at if comparison.figures is None else stat.label
            lines.append([TableCell(name, theme.muted, help=stat.help), *cells])
        self.table.show_rows(lines)

    def _explain(self, row: int, column: int) -> None:
        (stat, _, figures), each = self.rows[row], self.shots[column]
        notation, game = self._session.preferences.notation, self._session.game
        if figures is None:
            title = f"{each.name} at {game.axis.show(self.plot.marker, notation)}"
            open_odds(self.plot.legend, title, game, each.odds_at(self.plot.marker), notation)
            return
        figure = figures[column]
        if figure:
            open_figure(self.plot.legend, each.name, figure, stat, notation)
