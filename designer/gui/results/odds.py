"""The Odds tab: the plot standing on the table of rolls, and the answer at the chosen distance."""

from html import escape

from PySide6.QtCore import QModelIndex, QSignalBlocker

from designer.core.down import attacks_to_drop
from designer.core.game import Evaluation
from designer.core.loads import LOAD
from designer.core.numbers import Number
from designer.core.odds import Curve, Odds, conditions
from designer.core.plot import PlotModel
from designer.core.plot_columns import Columns
from designer.core.roll_table import RollTable, roll_table
from designer.gui.plot.fitted_combo import FittedCombo
from designer.gui.plot.shots import ComparedShot, each_load, each_shot
from designer.gui.plot.view import OddsPlot
from designer.gui.results.answer import Answer
from designer.gui.results.rolls import RollCell, RollTableView, cells_of, short_value
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_odds
from designer.gui.widgets.layouts import column
from designer.gui.widgets.text import describe, label_for

_ALL_LOADS = "\n"
"""In the list of loads. No load can have this name."""


class OddsPage(OddsPlot):
    """A line and a row for each way of firing, or for each load fired in one way. Each band is a column of both."""

    def __init__(self, session: Session) -> None:
        self._loads, self._ways = FittedCombo(), FittedCombo()
        self._with, self._on = label_for(self._loads, "with"), label_for(self._ways, "on")
        super().__init__(session, "", (self._with, self._loads), (self._on, self._ways))
        describe(self._loads, "load", "Load fired", "The ammunition fired. All loads plots them together.")
        describe(self._ways, "shot", "Way of firing", "The fire mode that the sentence under the table describes.")
        self._loads.currentIndexChanged.connect(self._pick_load)
        self._ways.currentIndexChanged.connect(self._pick_way)
        self._worked_for: Evaluation | None = None
        self._shots: list[ComparedShot] = []
        self._rolls = RollTable("", (), ())
        self._columns = Columns(session.game.axis, ())
        self.table = RollTableView()
        self.table.columns_moved.connect(self._draw)
        self.table.cell_opened.connect(self._explain)
        self.table.horizontalHeader().sectionClicked.connect(self._pick_column)
        self.table.verticalHeader().sectionClicked.connect(self._pick_row)
        self._answer = Answer()
        plot_on_table = column((self.plot_area, 1), self.table, spacing=0)
        self._small_print = column(self._answer, self.assumed, spacing=2)
        self.column = column(self.controls, (plot_on_table, 1), self._small_print)
        self.setLayout(self.column)

    @property
    def _all_loads(self) -> bool:
        return bool(self._loads.currentData() == _ALL_LOADS)

    def lead_with_answer(self, leads: bool) -> None:
        if leads:
            self.column.insertWidget(1, self._answer)
        else:
            self._small_print.insertWidget(0, self._answer)

    def refresh(self) -> None:
        """The curves are worked out once for each weapon shown, however many previews pass."""
        shown, previewed = self._session.shown, self._session.previewed
        if shown is not self._worked_for:
            self._worked_for = shown
            ways = each_shot(shown)
            self._offer_choices(shown, ways)
            self._shots = self._plotted_of(ways)
            series = [each.series() for each in self._shots]
            # Columns in which no shot is possible are left off the end, unless that would leave none.
            bands = [each.bands_in_reach for each in series]
            bands = [in_reach or each.bands for in_reach, each in zip(bands, series, strict=True)]
            self._rolls = roll_table([Curve(each.shot, its) for each, its in zip(self._shots, bands, strict=True)])
            self._columns = Columns(shown.game.axis, self._rolls.edges)
            # It ends by drawing the plot, so the table need not ask for that as its columns move.
            with QSignalBlocker(self.table):
                self.show_series(series)
        if previewed or self.previewed:
            shots = self._plotted_of(each_shot(previewed)) if previewed else []
            self.show_series(self.series, [each.series() for each in shots])

    def _plotted_of(self, ways: list[ComparedShot]) -> list[ComparedShot]:
        """Only those of the barrel that is picked, since an underslung weapon has bands of its own."""
        key = self._ways.currentData()
        if self._all_loads:
            return each_load(ways[0].weapon, key)
        barrel = next((each.shot.group for each in ways if each.key == key), "")
        return [each for each in ways if each.shot.group == barrel]

    def _offer_choices(self, weapon: Evaluation, ways: list[ComparedShot]) -> None:
        names = {load.key: load.name for load in weapon.sheet.loads}
        loads = {**names, _ALL_LOADS: "All loads"} if len(names) > 1 else {}
        load = _ALL_LOADS if self._all_loads and _ALL_LOADS in loads else weapon.sheet.situation.get(LOAD)
        self._loads.offer(loads, load if loads else None)
        self._ways.offer({each.key: each.name for each in ways}, self._ways.currentData())
        # A second barrel does not fire the weapon's loads.
        fires_loads = not any(each.shot.group for each in ways if each.key == self._ways.currentData())
        if self._all_loads and not fires_loads:
            self._loads.offer(loads, weapon.sheet.situation.get(LOAD))
        for word, box, applies in ((self._with, self._loads, fires_loads), (self._on, self._ways, True)):
            word.setVisible(applies and box.count() > 1)
            box.setVisible(applies and box.count() > 1)

    def _pick_load(self) -> None:
        if self._all_loads:
            self._pick_way()
        else:
            self._session.preferences.set_situation(self._session.game, {LOAD: self._loads.currentData()})

    def _pick_way(self) -> None:
        self._worked_for = None
        self.refresh()

    def _pick_row(self, row: int) -> None:
        if self._all_loads:
            self._session.preferences.set_situation(self._session.game, {LOAD: self._shots[row].key})
        else:
            self._ways.setCurrentIndex(self._ways.findData(self._shots[row].key))

    def _pick_column(self, column: int) -> None:
        self.move_marker(self._columns.edges[column])

    def _model(self) -> PlotModel:
        model = self._columns.plot(self.plotted, self._session.preferences.notation, self.series, self.previewed)
        return model._replace(x_range=self.table.columns_in_view)

    def _columns_from(self) -> int:
        return self.table.names_width

    def _x_of(self, distance: Number) -> float | None:
        if self._columns.holding(distance) == len(self._columns.edges):
            return None
        x = self._columns.x_of(distance)
        return x - 0.5 if self._columns.axis.names else x

    def _distance_at(self, x: float) -> float:
        return self._columns.distance_at(x)

    def _show_readings(self) -> None:
        notation, lit = self._session.preferences.notation, self._columns.holding(self.marker)
        cells = [cells_of(row, self.plotted, notation) for row in self._rolls.rows]
        if lit < len(self._columns.edges):
            self._note_previewed(cells, lit)
        headings = [self._columns.heading(place, notation) for place in range(len(self._columns.edges))]
        self.table.show_rolls([each.name for each in self.series], headings, cells, bool(self.previewed))
        self.table.light(lit)
        if not self.previewed:
            self._show_answer()

    def _note_previewed(self, cells: list[list[RollCell]], lit: int) -> None:
        """Under each roll at the chosen distance goes what the previewed option would make of it."""
        metric, previewed = self.plotted, {each.key: each for each in self.previewed}
        for row, series in zip(cells, self.series, strict=True):
            if series.key not in previewed:
                continue
            before, after = series.odds_at(self.marker), previewed[series.key].odds_at(self.marker)
            if self._brief(before) == self._brief(after):
                continue
            gain = metric.gain(before.values[metric.key] or 0, after.values[metric.key] or 0)
            note = self._brief(after)
            if self.table.stacked and after.roll and before.roll:
                # In a narrow column there is room for the roll or its odds, but not both.
                same_roll = after.roll.text == before.roll.text
                note = note.removeprefix(f"{after.roll.text} ") if same_roll else after.roll.text
            last = lit + row[lit].span
            for place, cell in enumerate(row):
                if place + cell.span == last:
                    row[place] = cell._replace(note=f"→ {note}", gain=gain)

    def _brief(self, odds: Odds) -> str:
        if odds.reason or not odds.values["hit"]:
            return "no shot" if odds.reason else "can’t hit"
        value = short_value(odds, self.plotted, self._session.preferences.notation)
        return f"{odds.roll.text} {value}" if odds.roll else value

    def _show_answer(self) -> None:
        (_, game, sheet), notation = self._session.shown, self._session.preferences.notation
        key = sheet.situation.get(LOAD) if self._all_loads else self._ways.currentData()
        row = next((row for row, each in enumerate(self._shots) if each.key == key), 0)
        fired, marker, hit = self._shots[row], self.marker, game.metrics[0]
        band = next((band for band in self.series[row].bands if band.near < marker <= band.far), None)
        odds = band.odds if band else fired.odds_at(marker)
        what = f"{fired.shot.name} with {fired.name}" if self._all_loads else fired.shot.name
        where, cautions = escape(f"{what} at {game.axis.show(marker, notation)}"), " ".join(conditions([odds]))
        if odds.reason:
            self._answer.set_texts(f"{where}: <b>no shot.</b>", caution=odds.reason)
        elif not odds.values[hit.key]:
            self._answer.set_texts(f"{where}: <b>can’t hit.</b>", caution=cautions)
        else:
            roll = f"<b>{escape(odds.roll.phrase)}</b> " if odds.roll else ""
            chance, drop = escape(short_value(odds, hit, notation)), attacks_to_drop(fired.weapon, fired.shot, marker)
            self._answer.set_texts(
                f"{where}: {roll}({chance} chance).", drop.sentence(notation) if drop else "", cautions
            )

    def _explain(self, index: QModelIndex) -> None:
        series, notation = self.series[index.row()], self._session.preferences.notation
        band = self._rolls.rows[index.row()].cells[index.column()]
        distance = band.far if band else self._columns.edges[index.column()]
        title = f"{series.name} at {self._session.game.axis.show(distance, notation)}"
        open_odds(self.table, title, self._session.game, series.odds_at(distance), notation)
