"""The finder's dialog. It searches again whenever the question changes."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from designer.core.search import Quantity, Search
from designer.core.stats import MORE
from designer.finder.answer import MOST_BUILDS, UNPROVEN, Answer, find
from designer.finder.question import Goal, Question
from designer.finder.solver import Build
from designer.gui.build.picture import SilhouetteView
from designer.gui.dialogs.finder_frontier import FrontierPlot
from designer.gui.dialogs.finder_question import QuestionForm
from designer.gui.dialogs.frame import Dialog, listing
from designer.gui.results.differences import difference
from designer.gui.state.jobs import Job
from designer.gui.state.preferences import Preferences
from designer.gui.state.session import Session
from designer.gui.widgets.banners import Banner
from designer.gui.widgets.buttons import button
from designer.gui.widgets.figure_table import FigureTable, TableCell
from designer.gui.widgets.layouts import as_widget, column, discard, row, scroll_area
from designer.gui.widgets.tabs import Tabs
from designer.gui.widgets.text import announce, describe, label, tooltip
from designer.gui.widgets.theme import colours, scaled
from designer.systems.searches import search_for

_FIRST_REQUIREMENTS = 2
_LONGEST_BUTTON = 32
_QUESTION_WIDTH = 410
_SIDE_BY_SIDE = 960


def finder_dialog(parent: QWidget, session: Session, preferences: Preferences) -> FinderDialog | None:
    """None, with a notice that says why, if the game of the weapon in hand cannot be searched."""
    search = search_for(session.game)
    if search is None:
        session.notices.tell(f"{session.game.name} has no rules for building a weapon, so there is nothing to search.")
        return None
    return FinderDialog(parent, session, preferences, search)


class FinderDialog(Dialog):
    """The question and its answer. The build picked is previewed in the main window."""

    def __init__(self, parent: QWidget, session: Session, preferences: Preferences, search: Search) -> None:
        super().__init__(parent, "finder", "Find the best build", 1180, 670)
        self._session = session
        self._search = search
        self._start = session.shown
        self._notation = preferences.notation
        self.answer = Answer()
        self.picked: Build | None = None
        self.job = Job(self)
        self.job.progressed.connect(self._searching)
        design, game, sheet = self._start
        first_bands = game.band_edges(sheet, sheet.situation)[:2]
        distance = preferences.marker(game) or first_bands[-1]
        self.form = QuestionForm(search, self._start, distance, self._notation)
        self.form.changed.connect(lambda: self.job.start(find(search, self.form.question), self._answered))
        self._lay_out()
        goal = search.quantities[search.default_goal].at(distance)
        limits = tuple(map(self.form.requirement_on, search.default_requirements[:_FIRST_REQUIREMENTS]))
        situation = {**sheet.situation, game.mode_key: next(iter(sheet.modes), None)}
        self.form.ask(Question(design, situation, Goal(goal, goal.stat.better or MORE), limits))
        self.finished.connect(self._leave)

    def _lay_out(self) -> None:
        self._tabs = Tabs("find-tabs", "The question or its answer", "Question", "Builds")
        self._tabs.currentChanged.connect(self._arrange)
        self.status = label(bold=True, wrap=True)
        self.status.setObjectName("find-status")
        self._stop = button("find-cancel", "Stop", self.cancel, "Stops the search.")
        self._question_pane = scroll_area()
        self._question_pane.setWidget(self.form)
        self._answer_pane = scroll_area()
        self._answer_pane.setWidget(self._answer_view())
        help = "Rebuilds your weapon this way. Undo takes it back."
        self._take = button("find-take", "Use this build", self.take, help, primary=True)
        self._keep_both = button("find-add", "Add as a new weapon", partial(self.take, as_new=True))
        top = row(self._tabs, (self.status, 1), self._stop, spacing=10)
        panes = row(self._question_pane, (self._answer_pane, 1), spacing=14)
        buttons = row(None, button("find-close", "Close", self.reject), self._keep_both, self._take)
        self.setLayout(column(top, (panes, 1), buttons, margin=10))
        self._stop.hide()
        self.status.setMinimumSize(1, self._stop.sizeHint().height())
        self._arrange()

    def _answer_view(self) -> QWidget:
        self._remedies: list[Banner] = []
        self._remedy_column = column()
        self.builds = listing("find-results", "The best builds", "Build")
        self.builds.header().setStretchLastSection(False)
        self.builds.setFixedHeight((self.fontMetrics().height() + 8) * (MOST_BUILDS + 1) + 6)
        self.builds.currentItemChanged.connect(self._row_picked)
        self.builds.itemDoubleClicked.connect(lambda: self.take())
        self.frontier = FrontierPlot(self._search, self._notation)
        self.frontier.picked.connect(self._point_picked)
        self._silhouette_view = SilhouetteView()
        self._silhouette_view.setFixedSize(scaled(150), scaled(48))
        self._summary = label(bold=True, wrap=True)
        self._figures = FigureTable(3)
        describe(self._figures, "find-preview", "The build picked, against yours")
        title = row((self._summary, 1), self._silhouette_view, spacing=12)
        self._found = as_widget(column(self.builds, title, self._figures, (self.frontier, 1)))
        return as_widget(column(self._remedy_column, (self._found, 1000), None))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        """Side by side where there is room, and otherwise one at a time, under tabs."""
        wide = self.width() >= scaled(_SIDE_BY_SIDE)
        self._tabs.setVisible(not wide)
        side = Qt.AlignmentFlag.AlignLeft if wide else Qt.AlignmentFlag.AlignRight  # Or it looks like another tab.
        self.status.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        self._question_pane.setVisible(wide or self._tabs.currentIndex() == 0)
        self._answer_pane.setVisible(wide or self._tabs.currentIndex() == 1)
        self._question_pane.setMinimumWidth(scaled(_QUESTION_WIDTH) if wide else 0)
        self._question_pane.setMaximumWidth(scaled(_QUESTION_WIDTH) if wide else self.maximumWidth())

    def _searching(self, done: float) -> None:
        self.status.setText(f"Searching… {done:.0%}")
        self._stop.show()
        self._allow_taking(False)

    def _allow_taking(self, allowed: bool) -> None:
        for each in (self._take, self._keep_both):
            each.setEnabled(allowed)

    def cancel(self) -> None:
        self.job.cancel()
        self._answered(Answer())
        self.status.setText("Stopped. Change the question to search again.")

    def _answered(self, answer: Answer) -> None:
        self.answer, self.picked = answer, None
        self._stop.hide()
        self.status.setText(self._verdict() if answer.proven else UNPROVEN)
        announce(self.status, self.status.text())
        self._tabs.setTabText(1, "What would help" if answer.remedies else "Builds")
        self._show_remedies()
        self._found.setVisible(bool(answer.builds))
        self._allow_taking(bool(answer.builds))
        self._list_builds()
        self.frontier.show_builds(answer.frontier, self.form.question)
        first = self.builds.topLevelItem(0)
        if first:
            self.builds.setCurrentItem(first)
        else:
            self._session.preview(None)

    def _verdict(self) -> str:
        if not self.answer.builds:
            return "No build fits."
        best, goal = self.answer.builds[0], self.form.question.goal.quantity
        name, cost = goal.label(self._search.game, self._notation), self._search.cost
        price = "" if goal.key == cost.key else f", for {self._shown(cost, best)}"
        return f"Best {name[0].lower()}{name[1:]}: {self._shown(goal, best)}{price}"

    def _list_builds(self) -> None:
        search = self._search
        quantities = _distinct(self.form.question.goal.quantity, search.damage, search.cost)
        headings = [quantity.stat.label for quantity in quantities]
        self.builds.clear()
        self.builds.setColumnCount(len(headings) + 2)
        self.builds.setHeaderLabels([*headings, "Build", "Why"])
        self.builds.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.builds.header().setSectionResizeMode(len(headings), QHeaderView.ResizeMode.Stretch)
        for build in self.answer.builds:
            figures = [self._shown(quantity, build) for quantity in quantities]
            summary = self._summary_of(build)
            item = QTreeWidgetItem(self.builds, [*figures, summary, build.why or "Best"])
            item.setToolTip(len(headings), tooltip(summary))

    def _shown(self, quantity: Quantity, build: Build) -> str:
        return self._notation.show(quantity.of(self._search.game, build.evaluation.sheet), quantity.stat)

    def _summary_of(self, build: Build) -> str:
        kept = self.form.question.kept(self._search)
        return self._search.summary(build.evaluation.sheet.choices, kept, self._notation)

    def _show_remedies(self) -> None:
        for banner in self._remedies:
            discard(banner)
        self._remedies = []
        game = self._search.game
        for blockers, question in self.answer.remedies:
            action = "; ".join(blocker.action(game, self._notation) for blocker in blockers)
            offers = []
            if question:
                title = action if len(action) < _LONGEST_BUTTON else "Try that"
                offers.append(button("find-remedy", title, partial(self.form.ask, question), action))
            causes = " ".join(blocker.describe(game, self._notation) for blocker in blockers)
            self._remedies.append(Banner(causes, False, offers))
            self._remedy_column.addWidget(self._remedies[-1])

    def _row_picked(self, item: QTreeWidgetItem | None) -> None:
        if item and self.answer.builds:
            self._preview(self.answer.builds[self.builds.indexOfTopLevelItem(item)])

    def _point_picked(self, place: int) -> None:
        self.builds.selectionModel().clear()
        self._preview(self.answer.frontier[place])

    def _preview(self, build: Build) -> None:
        self.picked = build
        palette, notation = colours(), self._notation
        weapon, game = build.evaluation, self._search.game
        self.frontier.mark(build)
        self._silhouette_view.show_pieces(game.silhouette(weapon.sheet), previewed=False)
        self._summary.setText(self._summary_of(build))
        headings = [TableCell("")]
        theirs = [TableCell("This build", palette.muted)]
        yours = [TableCell("Yours now", palette.muted)]
        running_cost = [self._search.running_cost_key] if self.form.question.vary else []
        for key in (*game.headline, *running_cost):
            change = difference(key, self._start, weapon, notation)
            colour = palette.of_change(change.gain) if change else None
            headings.append(TableCell(game.stat(key).label))
            theirs.append(TableCell(weapon.show(key, notation), colour, True))
            yours.append(TableCell(self._start.show(key, notation)))
        self._figures.show_rows([headings, theirs, yours])
        self._session.preview(weapon.design.choices if self._session.design == self._start.design else None)

    def take(self, as_new: bool = False) -> None:
        if self.picked and not self.job.running:
            session = self._session
            design = self._start.design.choosing(self.picked.evaluation.design.choices)
            # Another program may have changed or removed the starting weapon meanwhile.
            if as_new or session.design != self._start.design:
                session.add(session.renamed([design]), "Best build")
            else:
                session.edit(design, "Best build")
            self.accept()

    def _leave(self) -> None:
        self.job.cancel()
        self._session.preview(None)


def _distinct(*quantities: Quantity) -> list[Quantity]:
    return list({quantity.key: quantity for quantity in quantities}.values())
