"""The builder: the weapon's name and picture, its form, and what is wrong with it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.core.fields import Choices
from designer.core.game import Game
from designer.gui.build.picture import BudgetMeter, SilhouetteView
from designer.gui.build.violations import Violations
from designer.gui.forms.editors import FormContext, LineEditor
from designer.gui.forms.view import FormView
from designer.gui.state.session import Session
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.layouts import column, discard, row, scroll_area
from designer.gui.widgets.theme import font
from designer.storage.design_file import NAME, NOTES, TAGS
from designer.systems import NAMES


class Builder(QWidget):
    """`buttons` go beside the name."""

    def __init__(self, session: Session, *buttons: QWidget) -> None:
        super().__init__()
        self._session = session
        self._name = LineEditor(NAME, FormContext(self._describe))
        self.name_box: QLineEdit = self._name.box
        self.name_box.setFont(font(1.45, bold=True))
        self.name_box.setFrame(False)
        see_through = QPalette()
        see_through.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.name_box.setPalette(see_through)
        self.name_box.setToolTip("Click to rename.")
        self._standing = Caption()
        self._silhouette_view, self._meter = SilhouetteView(), BudgetMeter()
        self._scroll_area = scroll_area()
        self._forms: dict[str, tuple[Game, FormView]] = {}
        self._problems = Violations(session)
        header = row((column(self.name_box, self._standing, spacing=0), 1), *buttons)
        self.setLayout(
            column(header, self._silhouette_view, self._meter, (self._scroll_area, 1), self._problems, margin=10)
        )
        session.changed.connect(self.refresh)
        session.preview_changed.connect(self._show_picture)
        self.refresh()

    def refresh(self) -> None:
        design, game, sheet = self._session.shown
        self._name.show(design.name)
        self._standing.set_text(self._origin())
        self._form_for(game).show_values(
            {**design.choices, TAGS.key: design.tags, NOTES.key: design.notes}, sheet.choices
        )
        self._problems.refresh()
        self._show_picture()

    def _origin(self) -> str:
        if self._session.current.preset:
            return "A preset: your first change makes your own copy."
        if source := self._session.design.converted:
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

    def _form_for(self, game: Game) -> FormView:
        built_for, form = self._forms.get(game.id, (None, None))
        if form is None or built_for is not game:
            if form:
                discard(form)
            form = FormView(game.form, FormContext(self._session.choose, self._session.preview))
            form.add_fields((TAGS, NOTES), FormContext(self._describe))
            form.setContentsMargins(0, 0, 4, 0)
            self._forms[game.id] = game, form
        if self._scroll_area.widget() is not form:
            # Taken out first, or the scroller would delete it; and out of the window, so that names stay unique.
            self._scroll_area.takeWidget()
            self._scroll_area.setWidget(form)
            form.setAutoFillBackground(False)
        return form

    def _describe(self, changes: Choices, typed: bool) -> None:
        """Name, tags and notes. A blank name is only a moment in retyping it."""
        (key, value), session = next(iter(changes.items())), self._session
        if key != NAME.key or value:
            session.edit(session.design._replace(**changes), "Rename" if key == NAME.key else key.capitalize(), key)
        else:
            self._name.value = session.design.name
