"""The finder's dialog. It searches again whenever the question changes."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from designer.core.search import Search
from designer.core.stats import MORE
from designer.finder.answer import UNPROVEN, Answer, find
from designer.finder.podium import Build
from designer.finder.question import Goal, Question
from designer.gui.build.differences import difference
from designer.gui.build.picture import SilhouetteView
from designer.gui.dialogs.finder_frontier import Frontier
from designer.gui.dialogs.finder_question import QuestionForm
from designer.gui.dialogs.frame import Dialog, listing
from designer.gui.state.jobs import Job
from designer.gui.state.preferences import Preferences
from designer.gui.state.session import Session
from designer.gui.widgets.banners import Banner
from designer.gui.widgets.boxes import boxed, column, discard, row, scroller
from designer.gui.widgets.chip import button
from designer.gui.widgets.figure_table import Cell, FigureTable
from designer.gui.widgets.text import describe, label, tooltip
from designer.gui.widgets.theme import colours
from designer.systems.searches import search_for

if TYPE_CHECKING:
    from designer.gui.window import Window

_FIRST_REQUIREMENTS = 2


def dialog(window: "Window") -> Dialog | None:
    return finder_dialog(window, window.session, window.preferences)


def finder_dialog(parent: QWidget, session: Session, preferences: Preferences) -> "FinderDialog | None":
    """None, with a notice that says why, if the game of the weapon in hand cannot be searched."""
    search = search_for(session.game)
    if search is None:
        session.notices.tell(f"{session.game.name} has no rules for building a weapon, so there is nothing to search.")
        return None
    return FinderDialog(parent, session, preferences, search)


class FinderDialog(Dialog):
    """The question on the left and its answer on the right. The build picked is previewed in the main window."""

    def __init__(self, parent: QWidget, session: Session, preferences: Preferences, search: Search) -> None:
        super().__init__(parent, "finder", "Find the best build", 1180, 670)
        self._session, self._search = session, search
        self._start, self._notation = session.shown, preferences.notation
        self.answer = Answer((), (), (), True)
        self.picked: Build | None = None
        self.job = Job(self)
        self.job.progressed.connect(self._searching)
        design, game, sheet = self._start
        distance = preferences.marker(game) or game.band_edges(sheet, sheet.situation)[:2][-1]
        self.form = QuestionForm(search, self._start, distance, self._notation)
        self.form.changed.connect(lambda: self.job.start(find(search, self.form.question), self._answered))
        self._lay_out()
        goal = search.measures[search.default_goal].at(distance)
        limits = tuple(map(self.form.requirement_on, search.default_requirements[:_FIRST_REQUIREMENTS]))
        self.form.ask(
            Question(
                design,
                {**sheet.situation, game.mode_key: next(iter(sheet.modes), None)},
                Goal(goal, goal.stat.better or MORE),
                limits,
            )
        )
        self.finished.connect(self._leave)

    def _lay_out(self) -> None:
        side = scroller()
        side.setWidget(self.form)
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 54)
        self.status = label(bold=True, wrap=True)
        self.status.setObjectName("find-status")
        self._stop = button("find-cancel", "Cancel the search", self.cancel)
        self._remedies: list[Banner] = []
        self._remedy_column = column()
        self.builds = listing("find-results", "The best builds", "", "", "Build", "")
        self.builds.header().setStretchLastSection(False)
        self.builds.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.builds.header().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self.builds.setFixedHeight(self.fontMetrics().height() * 7 + 52)
        self.builds.currentItemChanged.connect(self._row_picked)
        self.builds.itemDoubleClicked.connect(lambda: self.take())
        self.frontier = Frontier(self._search, self._notation)
        self.frontier.picked.connect(self._point_picked)
        self._silhouette_view, self._summary, self._figures = (
            SilhouetteView(),
            label(bold=True, wrap=True),
            FigureTable(3),
        )
        describe(self._figures, "find-preview", "The build picked, against yours")
        self._silhouette_view.setFixedWidth(190)
        self._take = button(
            "find-take", "Use this build", self.take, "Replaces your weapon's; Undo takes it back.", True
        )
        self._keep_both = button("find-add", "Save as a new weapon", partial(self.take, True))
        preview = row(self._silhouette_view, (column(self._summary, self._figures), 1), spacing=12)
        self._found = boxed(column(self.builds, (self.frontier, 1), preview))
        answer = column(row((self.status, 1), self._stop), self._remedy_column, (self._found, 1000), None)
        buttons = row(None, button("find-close", "Close", self.reject), self._keep_both, self._take)
        self.setLayout(column((row(side, (answer, 1), spacing=14), 1), buttons, margin=10))
        self._stop.hide()
        self.status.setMinimumHeight(self._stop.sizeHint().height())

    def _searching(self, done: float) -> None:
        self.status.setText(f"Searching… {done:.0%}")
        self._stop.show()
        self._allow_taking(False)

    def _allow_taking(self, allowed: bool) -> None:
        for each in (self._take, self._keep_both):
            each.setEnabled(allowed)

    def cancel(self) -> None:
        self.job.cancel()
        self._answered(Answer((), (), (), True))
        self.status.setText("Cancelled. Change the question to search again.")

    def _answered(self, answer: Answer) -> None:
        self.answer, self.picked = answer, None
        game, goal, show = self._search.game, self.form.question.goal.measure, self._notation.show
        self._stop.hide()
        found = "The best build, and some that differ from it:" if answer.builds else "No build fits."
        self.status.setText(found if answer.proven else UNPROVEN)
        self._show_remedies()
        self._found.setVisible(bool(answer.builds))
        self._allow_taking(bool(answer.builds))
        self.builds.clear()
        self.builds.setHeaderLabels([goal.label(game, self._notation), self._search.cost.stat.label, "Build", ""])
        for build in answer.builds:
            summary = self._search.summary(build.evaluation.sheet.choices, self._notation)
            texts = [
                show(build.goal, goal.stat),
                show(build.cost, self._search.cost.stat),
                summary,
                build.why or "Best",
            ]
            QTreeWidgetItem(self.builds, texts).setToolTip(2, tooltip(summary))
        self.frontier.show_builds(answer.frontier, goal)
        if first := self.builds.topLevelItem(0):
            self.builds.setCurrentItem(first)
        else:
            self._session.preview(None)

    def _show_remedies(self) -> None:
        for banner in self._remedies:
            discard(banner)
        self._remedies, game = [], self._search.game
        for blockers, question in self.answer.remedies:
            action = "; ".join(blocker.action(game, self._notation) for blocker in blockers)
            offers = (
                [
                    button(
                        "find-remedy",
                        action if len(action) < 32 else "Try that",
                        partial(self.form.ask, question),
                        action,
                    )
                ]
                if question
                else []
            )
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
        self.picked, c, notation = build, colours(), self._notation
        weapon, game = build.evaluation, self._search.game
        self.frontier.mark(build)
        self._silhouette_view.show_pieces(game.silhouette(weapon.sheet), previewed=False)
        self._summary.setText(self._search.summary(weapon.sheet.choices, notation))
        changes = {key: difference(key, self._start, weapon, notation) for key in game.headline}
        figures = [
            Cell(weapon.show(key, notation), change and c.of_change(change.gain), True)
            for key, change in changes.items()
        ]
        self._figures.show_rows(
            [
                [Cell(""), *(Cell(game.stat(key).label) for key in game.headline)],
                [Cell("This build", c.muted), *figures],
                [Cell("Yours now", c.muted), *(Cell(self._start.show(key, notation)) for key in game.headline)],
            ]
        )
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
