"""The builder: the weapon's name and picture, its form, and what is wrong with it."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.core.design import Design
from designer.core.fields import Choices
from designer.core.game import Game
from designer.gui.build.editing import FormEdits
from designer.gui.build.picture import BudgetMeter, SilhouetteView
from designer.gui.build.violations import Violations
from designer.gui.forms.editors import FormContext, LineEditor
from designer.gui.forms.view import FormView
from designer.gui.state.session import Session
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.focus import keeping_focus
from designer.gui.widgets.layouts import column, discard, row, scroll_area
from designer.gui.widgets.refusal import clear_refusal
from designer.gui.widgets.theme import font
from designer.storage.design_file import DESCRIPTION, NAME, NOTES, TAGS
from designer.systems import NAMES


class _Forms(NamedTuple):
    """One game's form. `texts` lies inside `parts`, with a column of headings of its own."""

    game: Game
    parts: FormView
    texts: FormView


class Builder(QWidget):
    """The pane in which the current weapon is built. `buttons` go beside the name."""

    def __init__(self, session: Session, *buttons: QWidget) -> None:
        super().__init__()
        self._session = session
        self._weapon = session.current
        self._edits = FormEdits(session)
        self._name = LineEditor(NAME, FormContext(self._edits.describe), required=True)
        self.name_box: QLineEdit = self._name.box
        self.name_box.setFont(font(1.45, bold=True))
        self.name_box.setFrame(False)
        see_through = QPalette()
        see_through.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.name_box.setPalette(see_through)
        self.name_box.setToolTip("Click to rename.")
        self._origin_caption = Caption()
        self._silhouette_view, self._meter = SilhouetteView(), BudgetMeter()
        self._scroll_area = scroll_area()
        self._forms: dict[str, _Forms] = {}
        self._violations = Violations(session)
        header = row((column(self.name_box, self._origin_caption, spacing=0), 1), *buttons)
        self.setLayout(
            column(header, self._silhouette_view, self._meter, (self._scroll_area, 1), self._violations, margin=10)
        )
        session.changed.connect(self.refresh)
        session.preview_changed.connect(self._show_picture)
        self.refresh()

    def refresh(self) -> None:
        design, game, sheet = self._session.shown
        switched = self._session.current is not self._weapon and not self._edits.busy
        self._weapon = self._session.current
        if switched:
            self._name.forget()
            clear_refusal(self)
        self._name.show(design.name)
        self._origin_caption.set_text(self._origin())
        built = self._forms.get(game.id)
        if built and built.game is not game and built.parts is self._scroll_area.widget():
            # The house rules have changed under the form, perhaps while the user is typing in it.
            bar = self._scroll_area.verticalScrollBar()
            scrolled = bar.value()
            with keeping_focus(self._scroll_area):
                self._show_form(design, game, sheet.choices, switched)
            bar.setValue(scrolled)
        else:
            self._show_form(design, game, sheet.choices, switched)
        self._violations.refresh()
        self._show_picture()

    def _show_form(self, design: Design, game: Game, usable_choices: Choices, switched: bool) -> None:
        _, parts, texts = self._forms_for(game)
        if switched:
            parts.forget()
            texts.forget()
        parts.show_values(design.choices, usable_choices)
        texts.show_values({TAGS.key: design.tags, DESCRIPTION.key: design.description, NOTES.key: design.notes})
        if self._scroll_area.widget() is not parts:
            # Taken out first, or the scroll area would delete it; and out of the window, so that names stay unique.
            self._scroll_area.takeWidget()
            parts.resize(self._scroll_area.viewport().size())
            self._scroll_area.setWidget(parts)
            parts.setAutoFillBackground(False)

    def _origin(self) -> str:
        if self._session.current.preset:
            return "A preset: your first change makes your own copy."
        source = self._session.design.converted
        if source:
            if source.excesses:
                return "Converted, but beyond this game's limits; see Stat block."
            return f"Converted from {NAMES.get(source.system, source.system)}; see Stat block."
        return "Yours, saved as you go."

    def _show_picture(self) -> None:
        _, game, sheet = self._session.shown
        pieces = game.silhouette(sheet)
        previewed = self._session.previewed
        after = game.silhouette(previewed.sheet) if previewed else pieces
        self._silhouette_view.show_pieces(after, after != pieces)
        self._meter.show_meter((previewed.sheet if previewed else sheet).meter)

    def _forms_for(self, game: Game) -> _Forms:
        built = self._forms.get(game.id)
        if built and built.game is game:
            return built
        if built:
            discard(built.parts)
        parts = FormView(game.form, FormContext(self._edits.choose, self._session.preview, retract=self._edits.retract))
        texts = FormView((TAGS, DESCRIPTION, NOTES), FormContext(self._edits.describe))
        parts.add("", (texts,))
        parts.setContentsMargins(0, 0, 4, 0)
        self._forms[game.id] = _Forms(game, parts, texts)
        return self._forms[game.id]
