"""The form for one row of a rule table, or for the rulings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QMenu, QWidget

from designer.core.derived import Standing
from designer.core.errors import fold
from designer.core.fields import Choices, Field
from designer.core.overlay import ruling_fields
from designer.core.rules import RULINGS, Table
from designer.gui.forms.editors import Editor, Listener
from designer.gui.forms.view import editor_for
from designer.gui.widgets.boxes import column, row
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.chip import Chip, button, menu_button
from designer.gui.widgets.text import label, no_shortcut, tooltip
from designer.gui.widgets.theme import SMALL, colours
from designer.storage.rule_draft import RuleDraft

_PREFIX = "rule-"


def _widgets(editor: Editor) -> list[QWidget]:
    return [widget for _, unit in editor.units for widget in unit]


class RulingsForm(QWidget):
    def __init__(self, draft: RuleDraft, edited: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._edited = draft, edited
        self._editors = []
        layout = column(label("Rulings", bold=True, scale=1.3), margin=10)
        said = "Where the game's text says two things, we chose the first of these answers. Pick the one you play."
        layout.addWidget(label(said if draft.game.rules.rulings else "This game has none to switch.", True, wrap=True))
        for field in ruling_fields(draft.game.rules.rulings):
            editor = editor_for(field, Listener(self._answer, prefix=_PREFIX, labelled=False))
            self._editors.append(editor)
            layout.addSpacing(6)
            layout.addLayout(
                column(
                    label(field.label, bold=True),
                    row(*_widgets(editor), None),
                    label(field.help, True, wrap=True),
                    spacing=3,
                )
            )
        layout.addStretch()
        self.setLayout(layout)
        self._refresh()

    def _answer(self, changes: Choices, typed: bool) -> None:
        self._draft.answer(*next(iter(changes.items())))
        self._refresh()
        self._edited()

    def _refresh(self) -> None:
        for editor in self._editors:
            editor.show(self._draft.overlay.get(RULINGS, {}).get(editor.field.key, editor.field.default))


class LinksEditor(Editor):
    """A list of other rows' ids, picked by name."""

    def __init__(self, field: Field, listener: Listener, names: Callable[[], dict[str, str]]) -> None:
        super().__init__(field, listener)
        self._names = names
        self._button = menu_button(self.name, field.label, self._fill)
        self._place(self._button)

    def _fill(self, menu: QMenu) -> None:
        held = tuple(map(fold, self.value))
        for row_id, name in ({each: each for each in held} | self._names()).items():
            toggled = tuple(each for each in held if each != row_id) if row_id in held else (*held, row_id)
            action = menu.addAction(no_shortcut(name), partial(self._choose, toggled))
            action.setCheckable(True)
            action.setChecked(row_id in held)

    def _display(self, value: Any) -> None:
        names = self._names()
        self._button.set_title(f"{', '.join(names.get(fold(each), each) for each in value) or 'None'} ▾")


class RowForm(QWidget):
    """Each figure with its standing, and a way back to what it was."""

    def __init__(self, draft: RuleDraft, table: Table, edited: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self.table, self._edited = draft, table, edited
        self.row_id = ""
        self._title, self._where = label(bold=True, scale=1.3), label(muted=True, scale=SMALL)
        self._title.setMinimumWidth(1)
        self._lines: list[tuple[Editor, QLabel, Chip]] = []
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for place, field in enumerate(table.columns):
            listener = Listener(self._set, prefix=_PREFIX, labelled=False)
            links = (table.links or {}).get(field.key)
            editor = (
                LinksEditor(field, listener, partial(self._rows_of, links)) if links else editor_for(field, listener)
            )
            name, standing = label(field.label), label(scale=SMALL)
            name.setToolTip(tooltip(field.help))
            standing.setMinimumWidth(standing.fontMetrics().horizontalAdvance("house rule "))
            back = button(f"{_PREFIX}{field.key}-reset", "Reset", partial(self._reset, field.key))
            widgets = _widgets(editor)
            hint = Caption()
            hint.set_text(field.help)
            if isinstance(widgets[0], QLineEdit):
                widgets[0].setPlaceholderText(field.help)
            grid.addWidget(name, place, 0)
            grid.addLayout(row(*widgets) if isinstance(widgets[0], QLineEdit) else row(*widgets, (hint, 1)), place, 1)
            grid.addWidget(standing, place, 2)
            grid.addWidget(back, place, 3, Qt.AlignmentFlag.AlignRight)
            grid.setColumnMinimumWidth(3, back.sizeHint().width())
            grid.setRowMinimumHeight(place, back.sizeHint().height())
            self._lines.append((editor, standing, back))
        self.setLayout(column(self._title, self._where, grid, None, margin=10))

    def show_row(self, row_id: str) -> None:
        self.row_id, draft, table = row_id, self._draft, self.table
        cells, added = draft.cells(table, row_id), draft.is_added(table, row_id)
        values, held = {**draft.original(table, row_id), **cells}, draft.game.rules.rows[table.key].get(row_id)
        self._title.setText(values.get("name", table.label) if not table.single else table.label)
        self._where.setText(table.label if table.single else f"{table.label}; its id in files is {row_id}")
        for editor, standing, back in self._lines:
            key = editor.field.key
            editor.show(values[key])
            source = held.source(key) if held else None
            official = source.standing if source else Standing.HOUSE
            # Names and descriptions are ours, and a figure that does nothing has no standing to speak of.
            silent = (
                not table.single
                and official is Standing.PUBLISHED
                and (isinstance(values[key], str) or values[key] == editor.field.default)
            )
            standing.setText("" if added or silent else official.word)
            standing.setToolTip(tooltip(source.note if source else ""))
            palette = standing.palette()
            palette.setColor(QPalette.ColorRole.WindowText, colours().of_standing(official))
            standing.setPalette(palette)
            back.setVisible(key in cells and not added)

    def _rows_of(self, tables: tuple[str, ...]) -> dict[str, str]:
        return {fold(each.id): each.name for table in tables for each in self._draft.game.rules.rows[table].values()}

    def _set(self, changes: Choices, typed: bool) -> None:
        ((key, value),) = changes.items()
        if value != "" or key != "name":
            self._draft.set(self.table, self.row_id, key, value)
            self.show_row(self.row_id)
            self._edited()

    def _reset(self, key: str) -> None:
        self._set({key: self._draft.original(self.table, self.row_id)[key]}, False)
