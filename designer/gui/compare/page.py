"""The comparison: pinned weapons, or one weapon's modes, loads or options, on one plot and in one table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from designer.core.design import Design
from designer.core.game import Evaluation
from designer.core.loads import LOAD
from designer.core.options import Picker
from designer.gui.compare.compared import Comparison, comparisons
from designer.gui.compare.plot import ComparePlot
from designer.gui.compare.table import CompareTable
from designer.gui.compare.variants import (
    AS_BUILT,
    first_options,
    in_changed_modes,
    tells_apart,
    with_option,
)
from designer.gui.plot.shots import ComparedShot, compared_shot, each_load, each_shot
from designer.gui.state.pins import MOST_COMPARED, Pins
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_figure, open_odds, starred
from designer.gui.widgets.buttons import button, menu_button
from designer.gui.widgets.figure_table import TableCell
from designer.gui.widgets.inputs import combo_box, set_options
from designer.gui.widgets.layouts import as_widget, column, fill_as_panel, scroll_area
from designer.gui.widgets.text import describe, label, label_for, no_shortcut
from designer.gui.widgets.theme import colours
from designer.gui.widgets.wrapping_row import WrappingRow
from designer.storage.documents import WeaponDocument
from designer.storage.names import FreeNames

_PINNED, _SHOTS, _LOADS = "pinned", "shots", "loads"


class ComparePage(QWidget):
    """The Compare view: a plot of the compared `shots` over a table of `rows`."""

    def __init__(self, session: Session, pins: Pins, pin_selected: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._pins = session, pins
        self._started_on: tuple[WeaponDocument, str] | None = None
        self._subject_chosen = False
        self._picked: list[str] = []
        self.shots: list[ComparedShot] = []
        self.rows: list[Comparison] = []
        self._subject, self._shot = combo_box(), combo_box()
        describe(self._subject, "compare", "What to compare")
        describe(self._shot, "compare-mode", "Fire mode", "A weapon that lacks this mode fires in its first.")
        for box in (self._subject, self._shot):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._subject.currentIndexChanged.connect(self._choose_subject)
        self._shot.currentIndexChanged.connect(self.refresh)
        self._chooser = menu_button(
            "compare-choose", "Add or remove", self._fill_chooser, "Tick the options to compare."
        )
        pinner = button(
            "compare-pin", "Pin selected", pin_selected, "Pin or unpin the weapons that are selected in the library."
        )
        self._hint = label("Select up to eight weapons in the library, and pin them.", muted=True)
        self._on = label_for(self._shot, "on")
        self.plot = ComparePlot(session, (self._on, self._shot))
        self.plot.marker_moved.connect(self._tabulate)
        self.table = CompareTable()
        self.table.opened.connect(self._explain)
        title = label("Compare", bold=True, scale=1.4)
        self._lay_out(WrappingRow((title, self._subject), (self._chooser,), (pinner,), (self._hint,)))
        session.changed.connect(self.refresh)
        pins.changed.connect(self._show_pinned)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        session = self._session
        weapon = self._evaluate(session.design)
        subject = self._offer_subjects(weapon)
        starting = self._started_on != (session.current, subject)
        self._started_on = session.current, subject
        if starting and subject not in (_PINNED, _SHOTS, _LOADS):
            self._picked = first_options(weapon, self._field())
        self.shots = _named_apart(self._compared_shots(subject, weapon)[:MOST_COMPARED])
        for widget in (self._on, self._shot):
            widget.setVisible(subject != _SHOTS and self._shot.count() > 2)
        self._chooser.setVisible(subject not in (_PINNED, _SHOTS, _LOADS))
        self._hint.setVisible(subject == _PINNED and len(self._pins.of(session.game.id)) < 2)
        series = [each.series() for each in self.shots]
        if starting:
            self.plot.start_on(series)
        else:
            self.plot.show_series(series)
        self._tabulate()

    def toggle_option(self, option_id: str) -> None:
        if option_id in self._picked:
            self._picked.remove(option_id)
        else:
            self._picked.append(option_id)
        self.refresh()

    def _lay_out(self, top: QWidget) -> None:
        self.column = column(top, (self.plot, 6), (self.table, 5), margin=10)
        whole = scroll_area()
        whole.setWidget(as_widget(self.column))
        for each in (self, whole.viewport()):
            fill_as_panel(each)
        self.setLayout(column(whole))

    def _evaluate(self, design: Design) -> Evaluation:
        """With its usual load, since the others are a subject of their own."""
        _, game, sheet = self._session.shown
        return game.evaluate(design, {key: value for key, value in sheet.situation.items() if key != LOAD})

    def _offer_subjects(self, weapon: Evaluation) -> str:
        """Returns the one picked."""
        subjects = {_PINNED: "Pinned weapons"}
        if len(weapon.sheet.loads) > 1:
            subjects[_LOADS] = "This weapon, by load"
        for field in weapon.game.form:
            if isinstance(field, Picker) and field.table and field.shown(weapon.sheet.choices):
                subjects[field.key] = f"This weapon, by {field.label.lower()}"
        subjects[_SHOTS] = "This weapon, by fire mode"
        set_options(self._subject, subjects)
        if not self._subject_chosen:
            with QSignalBlocker(self._subject):
                self._subject.setCurrentIndex(self._subject.findData(self._first_subject(weapon, list(subjects))))
        return str(self._subject.currentData())

    def _first_subject(self, weapon: Evaluation, subjects: list[str]) -> str:
        """The pinned weapons or, with no other pinned, the first subject whose lines differ."""
        if any(each is not self._session.current for each in self._pins.of(weapon.game.id)):
            return _PINNED
        if self._started_on and self._started_on[0] is self._session.current and self._started_on[1] in subjects[1:]:
            return self._started_on[1]
        for subject in subjects[1:-1]:
            field = weapon.game.form.fields.get(subject)
            if not isinstance(field, Picker) or tells_apart(weapon, field):
                return subject
        return _SHOTS if len(each_shot(weapon)) > 1 else subjects[1]

    def _choose_subject(self) -> None:
        self._subject_chosen = True
        self.refresh()

    def _show_pinned(self) -> None:
        self._subject_chosen = self.isVisible()
        with QSignalBlocker(self._subject):
            self._subject.setCurrentIndex(0)
        self.refresh()

    def _compared_shots(self, subject: str, weapon: Evaluation) -> list[ComparedShot]:
        if subject == _SHOTS:
            return each_shot(weapon)
        if subject == _LOADS:
            return each_load(weapon, self._offer_shots("First mode", [weapon]))
        if subject == _PINNED:
            # The weapon in hand is shown too while there is room, so that any can be tried against the pinned ones.
            documents = dict.fromkeys([*self._pins.of(weapon.game.id), self._session.current])
            weapons = [(each.name, self._evaluate(each.design)) for each in documents if each.design]
            shot_key = self._offer_shots("First mode", [each for _, each in weapons])
        else:
            field = self._field()
            variants = [with_option(weapon, field, option) for option in self._picked if option in field.by_id]
            variants = [(name, variant) for name, variant in variants if variant.design != weapon.design]
            weapons = [(AS_BUILT, weapon), *variants]
            changed = in_changed_modes(weapon, variants)
            all_first = {each.key for each in changed} == {each_shot(weapon)[0].key}
            automatic = "First mode" if all_first else "The mode that differs"
            shot_key = self._offer_shots(automatic, [each for _, each in weapons])
            if not shot_key:
                return changed
        return [compared_shot(name, each, shot_key) for name, each in weapons]

    def _offer_shots(self, automatic: str, weapons: list[Evaluation]) -> str:
        """Returns the key of the one picked, which is blank for `automatic`."""
        names = {"": automatic}
        for _, game, sheet in weapons:
            names |= {shot.key: shot.name for shot in game.shots(sheet)}
        set_options(self._shot, names)
        self._shot.setItemText(0, automatic)
        return str(self._shot.currentData())

    def _field(self) -> Picker:
        field = self._session.game.form.fields[self._subject.currentData()]
        assert isinstance(field, Picker)
        return field

    def _fill_chooser(self, menu: QMenu) -> None:
        for option in self._field().options:
            action = menu.addAction(no_shortcut(option.name), partial(self.toggle_option, option.id))
            action.setCheckable(True)
            action.setChecked(option.id in self._picked)
            action.setEnabled(option.id in self._picked or len(self.shots) < MOST_COMPARED)

    def _tabulate(self) -> None:
        theme, notation, marker = colours(), self._session.preferences.notation, self.plot.marker
        self.rows = list(comparisons(self.shots, marker))
        at = f" at {self._session.game.axis.show(marker, notation)}"
        heading = [TableCell(each.name, theme.curves[place], bold=True) for place, each in enumerate(self.shots)]
        lines = [[TableCell("★ marks the best"), *heading]]
        for comparison in self.rows:
            stat, best = comparison.stat, comparison.best
            figures = comparison.figures or [None] * len(self.shots)
            name = stat.label + at if comparison.figures is None else stat.label
            cells = [TableCell(name, theme.muted, help=stat.help)]
            for place, value in enumerate(comparison.values):
                text = starred(notation.show(value, stat), figures[place])
                cells.append(TableCell(f"{text} ★", theme.good, True) if place in best else TableCell(text))
            lines.append(cells)
        self.table.show_rows(lines)

    def _explain(self, row: int, column: int) -> None:
        comparison, each = self.rows[row], self.shots[column]
        notation, game = self._session.preferences.notation, self._session.game
        if comparison.figures is None:
            title = f"{each.name} at {game.axis.show(self.plot.marker, notation)}"
            open_odds(self.plot.legend, title, game, each.odds_at(self.plot.marker), notation)
            return
        figure = comparison.figures[column]
        if figure:
            open_figure(self.plot.legend, each.name, figure, comparison.stat, notation)


def _named_apart(shots: list[ComparedShot]) -> list[ComparedShot]:
    """No two with one name, and marked if the weapon is illegal."""
    free = FreeNames()
    return [each._replace(name=free.take(each.name if each.weapon.sheet.legal else f"✕ {each.name}")) for each in shots]
