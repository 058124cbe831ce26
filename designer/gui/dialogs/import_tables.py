"""Shows what a list of weapons will become, and lets the user change how it is read, before anything is added."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QProgressBar, QTableView, QWidget

from designer.core.cells import Column
from designer.core.design import Design
from designer.core.loadout import Loadout
from designer.core.notation import counted
from designer.core.work import Work
from designer.gui.dialogs.frame import HEADING_PADDING, Dialog, frame
from designer.gui.dialogs.import_preview import Preview, PreviewModel
from designer.gui.state.jobs import Job
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import button
from designer.gui.widgets.inputs import combo_box, set_options
from designer.gui.widgets.layouts import column, flatten_headings, row
from designer.gui.widgets.text import announce, describe, label, label_for
from designer.gui.widgets.theme import scaled
from designer.importing.matching import LEFT_OUT, NOTES, matches, targets
from designer.importing.outcome import TableOutcome
from designer.importing.own_rows import is_our_export
from designer.importing.rows import likeliest_game, read_rows
from designer.importing.sources import Contents
from designer.importing.table import Table
from designer.storage.receiving import players_fingerprints
from designer.systems import NAMES

_MOST_LINES = 500
_WIDEST_COLUMN = 220
_ROWS_MEASURED = 30
_STEPS = 100
_ROW_NUMBERS = "QHeaderView::section { border: none; padding: 0 4px }"
_NO_CORNER = "QHeaderView, QTableCornerButton::section { background: palette(alternate-base); border: none }"


@dataclass
class _Plan:
    """How one table is to be read. It has no `preview` until it has been."""

    table: Table
    system: str
    matched: list[Column]
    preview: Preview | None = None


class ImportDialog(Dialog):
    """`add` is given the tables' weapons, and whatever else the contents hold, if the user agrees."""

    def __init__(
        self, session: Session, contents: Contents, add: Callable[[Sequence[Design | Loadout]], None], parent: QWidget
    ) -> None:
        super().__init__(parent, "import", "Import", 980, 580)
        self._session = session
        self._contents = contents
        self._add_items = add
        self._plans = [self._first_plan(table) for table in contents.tables]
        self._job = Job(self)
        self._model = PreviewModel(self._unread(self._plans[0]), session.preferences.notation, self)
        self._make_controls()
        self._job.progressed.connect(lambda fraction: self._progress.setValue(int((fraction or 0) * _STEPS)))
        self.finished.connect(lambda: self._job.cancel())
        self._show_plan()
        self._read()
        self._view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._add.click()
        else:
            super().keyPressEvent(event)

    def _first_plan(self, table: Table) -> _Plan:
        """The sections of one list are of one game, which the widest shows best."""
        games = self._session.games
        sections = [each for each in self._contents.tables if each.source == table.source and not each.system]
        widest = table if table.system else max(sections, key=lambda section: len(section.headings))
        system = likeliest_game(widest, games, self._session.game.id)
        return _Plan(table, system, matches(table, games[system]))

    def _make_controls(self) -> None:
        self._tables = _box("import-table", "Table", self._show_plan)
        self._game = _box("import-game", "Game", self._change_game)
        self._column = _box("import-column", "Column", self._show_match)
        self._match = _box("import-match", "What the column holds", self._change_match)
        set_options(self._tables, {str(place): _title(plan.table) for place, plan in enumerate(self._plans)})
        set_options(self._game, NAMES)
        self._view = QTableView(wordWrap=False, showGrid=False, cornerButtonEnabled=False)
        self._view.setTabKeyNavigation(False)
        describe(self._view, "import-preview", "The table, and what each row becomes")
        self._view.setModel(self._model)
        self._view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self._view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._view.selectionModel().currentColumnChanged.connect(self._follow_current)
        self._view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + scaled(8))
        header = self._view.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        header.setStretchLastSection(True)
        header.setToolTip("Click a heading to say what its column holds.")
        flatten_headings(header, HEADING_PADDING)
        flatten_headings(self._view.verticalHeader(), _ROW_NUMBERS)
        self._view.setStyleSheet(_NO_CORNER)
        header.sectionClicked.connect(self._offer_matches)
        self._messages = QPlainTextEdit(readOnly=True, tabChangesFocus=True, placeholderText="Every cell was read.")
        describe(self._messages, "import-messages", "What can't be read, and what was assumed")
        self._messages.setMinimumHeight(2 * self.fontMetrics().height())
        frame(self._view)
        frame(self._messages)
        self._status = label(wrap=True, bold=True)
        self._status.setObjectName("import-status")
        self._progress = QProgressBar(maximum=_STEPS, textVisible=False)
        describe(self._progress, "import-progress", "Reading the rows")
        self._add = button("import-add", "Add", self._accept, "Undo takes them all out again.", primary=True)
        # Even unseen it needs an owner, or it would keep the whole dialog in memory.
        self._tables.setParent(self)
        self._tables.setVisible(len(self._plans) > 1)
        boxes = {"Table": self._tables} if len(self._plans) > 1 else {}
        boxes |= {"Game": self._game, "Column": self._column, "holds": self._match}
        top = row()
        for text, box in boxes.items():
            top.addWidget(label_for(box, text))
            top.addWidget(box, 1)
        bottom = row((self._status, 1), self._progress, button("import-cancel", "Cancel", self.reject), self._add)
        self.setLayout(column(top, (self._view, 3), (self._messages, 1), bottom, margin=10))

    @property
    def _plan(self) -> _Plan:
        return self._plans[self._tables.currentIndex()]

    def _unread(self, plan: _Plan) -> Preview:
        labels = [] if is_our_export(plan.table) else [target.label for target in plan.matched]
        return Preview(TableOutcome(plan.table), self._session.games[plan.system], labels)

    def _show_plan(self) -> None:
        plan = self._plan
        with QSignalBlocker(self._game):
            self._game.setCurrentIndex(self._game.findData(plan.system))
        set_options(self._column, {str(place): plan.table.title_of(place) for place in range(len(plan.matched))})
        set_options(self._match, {target.key: target.label for target in targets(self._session.games[plan.system])})
        ours = is_our_export(plan.table)
        self._game.setEnabled(not (ours and plan.table.system))
        self._column.setEnabled(not ours)
        self._match.setEnabled(not ours)
        self._show_match()
        self._show_preview()

    def _show_match(self) -> None:
        with QSignalBlocker(self._match):
            self._match.setCurrentIndex(self._match.findData(self._plan.matched[self._column.currentIndex()].key))

    def _follow_current(self, current: QModelIndex) -> None:
        if current.column() > 0:
            self._column.setCurrentIndex(current.column() - 1)

    def _offer_matches(self, section: int) -> None:
        if section > 0 and self._match.isEnabled():
            self._column.setCurrentIndex(section - 1)
            self._match.setFocus()
            self._match.showPopup()

    def _change_game(self) -> None:
        plan = self._plan
        plan.system = self._game.currentData()
        plan.matched = matches(plan.table, self._session.games[plan.system])
        plan.preview = None
        self._show_plan()
        self._read()

    def _change_match(self) -> None:
        """A field has one column, so the one that had it goes to the notes."""
        plan = self._plan
        target = targets(self._session.games[plan.system])[self._match.currentIndex()]
        if target not in (NOTES, LEFT_OUT):
            plan.matched = [NOTES if each.key == target.key else each for each in plan.matched]
        plan.matched[self._column.currentIndex()] = target
        plan.preview = None
        self._read()

    def _read(self) -> None:
        self._add.setEnabled(False)
        self._progress.show()
        self._status.setText("Reading the rows…")
        self._job.start(self._read_plans(), lambda _: self._show_result())

    def _read_plans(self) -> Work[None]:
        yield from self._session.reading()
        seen: set[Hashable] = set()
        for weapon in list(self._session.weapons):
            if weapon.design:
                seen.update([weapon.design.fingerprint(), *players_fingerprints(weapon.design)])
            yield None
        for plan in self._plans:
            preview = plan.preview
            if preview is None:
                preview = self._unread(plan)
                preview = preview._replace(outcome=(yield from read_rows(plan.table, preview.game, plan.matched)))
            held = set()
            for place, outcome in enumerate(preview.outcome.rows):
                if outcome.design:
                    fingerprint = outcome.design.fingerprint()
                    if fingerprint in seen:
                        held.add(place)
                    seen.add(fingerprint)
                yield 1.0
            plan.preview = preview._replace(held=held)

    def _show_preview(self) -> None:
        preview = self._plan.preview or self._unread(self._plan)
        self._model.show(preview)
        for place in range(self._model.columnCount()):
            needed = max(self._view.sizeHintForColumn(place), self._view.horizontalHeader().sectionSizeHint(place))
            self._view.setColumnWidth(place, min(needed + scaled(8), scaled(_WIDEST_COLUMN)))
        outcome, contents = preview.outcome, self._contents
        own = chain(outcome.lines(faults=True), outcome.lines(faults=False))
        unnamed = (_sentence(line.removeprefix(f"{outcome.table.source}: ")) for line in own)
        lines = list(islice(chain(contents.faults, contents.remarks, unnamed), _MOST_LINES + 1))
        lines[_MOST_LINES:] = ["…and more. Point at a coloured cell to see its own."] if lines[_MOST_LINES:] else []
        self._messages.setPlainText("\n".join(lines))

    def _show_result(self) -> None:
        previews = [plan.preview for plan in self._plans if plan.preview]
        new = sum(preview.new_count for preview in previews)
        held = sum(len(preview.held) for preview in previews)
        failed = sum(preview.outcome.failed_count for preview in previews)
        others = len(self._contents.items)
        parts = [f"{counted(new, 'weapon')} to add"]
        if others:
            parts.append(f"{others:,} more from other files")
        if held:
            parts.append(f"{held:,} already in the armoury")
        if failed:
            parts.append(f"{counted(failed, 'row')} can't be read")
        for place, preview in enumerate(previews):
            mark = f" ({preview.outcome.failed_count:,} can't be read)" if preview.outcome.failed_count else ""
            self._tables.setItemText(place, _title(preview.outcome.table) + mark)
        self._status.setText(" · ".join(parts))
        announce(self._status, self._status.text())
        self._progress.hide()
        self._add.setEnabled(bool(new or others))
        self._show_preview()

    def _accept(self) -> None:
        outcomes = [plan.preview.outcome for plan in self._plans if plan.preview]
        faults = [line for outcome in outcomes for line in outcome.lines(faults=True)]
        designs = [design for outcome in outcomes for design in outcome.designs]
        self.hide()
        self._session.notices.report([*self._contents.faults, *faults])
        self._add_items([*self._contents.items, *designs])
        self.accept()


def _box(name: str, accessible: str, changed: Callable[[], None]) -> QComboBox:
    box = combo_box()
    describe(box, name, accessible)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(4)
    box.currentIndexChanged.connect(lambda: changed())
    return box


def _title(table: Table) -> str:
    return f"{PurePath(table.source).name}: {counted(len(table.rows), 'row')} from row {table.rows[0].number}"


def _sentence(line: str) -> str:
    return line[:1].upper() + line[1:]
