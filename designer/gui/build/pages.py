"""The builder's tabs: those that a game's fields name, and the description."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea

from designer.core.design import Design
from designer.core.forms.fields import Choices, Field
from designer.core.forms.form import Composite
from designer.core.forms.loads import Loads
from designer.core.forms.options import Toggles
from designer.core.game import Evaluation, Game
from designer.core.notation import Notation
from designer.gui.build.loads import LoadsForm
from designer.gui.build.picture import PictureButtons
from designer.gui.forms.editors import FormContext
from designer.gui.forms.view import FormView
from designer.gui.state.session import Session
from designer.gui.widgets.layouts import SCROLL_BAR, plain_scrolling
from designer.gui.widgets.text import label
from designer.gui.widgets.theme import SMALL
from designer.storage.design_file import DESCRIPTION, NOTES, TAGS

_FEW_FIELDS = 8


class Page(QScrollArea):
    """One tab's form, which scrolls if it must."""

    def __init__(self, title: str, form: FormView) -> None:
        super().__init__(widgetResizable=True)
        self.title, self.form = title, form
        plain_scrolling(self)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        form.setContentsMargins(0, 2, 2, 0)
        self.setWidget(form)
        form.setAutoFillBackground(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Always leaves room for the scroll bar, so that no option moves when a warning below brings it."""
        self.form.setMaximumWidth(self.width() - SCROLL_BAR)
        super().resizeEvent(event)


class DescriptionPage(Page):
    """The texts and the picture of a design, which are the same in every game."""

    def __init__(self, session: Session, context: FormContext) -> None:
        super().__init__("Description", FormView((DESCRIPTION, TAGS, NOTES), context))
        self.picture_buttons = PictureButtons(session)
        self.form.add("Picture", (self.picture_buttons,))

    def show_design(self, design: Design) -> None:
        self.form.show_values({TAGS.key: design.tags, DESCRIPTION.key: design.description, NOTES.key: design.notes})
        self.picture_buttons.refresh()


class WeaponPage(Page):
    """A tab of choices. `loads` is the form on it for the weapon's loads, if any.

    Its methods take the weapon, and its build if it has one.
    """

    loads: LoadsForm | None = None

    def tab_text(self, shown: Evaluation, build: Evaluation | None) -> str:
        """Returns the text of its tab, which is blank if it should have none."""
        raise NotImplementedError

    def show_choices(self, shown: Evaluation, build: Evaluation | None, notation: Notation) -> None:
        raise NotImplementedError

    def show_own(self, shown: Evaluation) -> None:
        """Shows the game's own choices, with any parts that the rules in force lack."""
        design, game, sheet = shown
        # A weapon of a user's game may still hold a value from before its figure changed type.
        self.form.show_values(
            sheet.choices if game.mapping else {**game.form.defaults, **design.choices}, sheet.choices
        )


class ChoicesPage(WeaponPage):
    """Some of a game's own fields, for a weapon with no build."""

    def __init__(
        self, game: Game, fields: Sequence[Field], context: FormContext, set_situation: Callable[[Choices], None]
    ) -> None:
        loads = next((field for field in fields if isinstance(field, Loads)), None)
        self._fields = [field for field in fields if field is not loads]
        self.loads = LoadsForm(loads, self._fields, context, set_situation) if loads else None
        make_form = _explained_form if _has_room_for_help(fields) else FormView
        super().__init__(fields[0].page or game.form.page, self.loads or make_form(fields, context))

    def tab_text(self, shown: Evaluation, build: Evaluation | None) -> str:
        """Returns the title with any count of loads, or blank if none of the fields applies to this weapon."""
        if not any(field.shown(shown.sheet.choices) for field in self._fields):
            return ""
        loads = len(shown.sheet.loads) if self.loads else 0
        return f"{self.title} ({loads})" if loads > 1 else self.title

    def show_choices(self, shown: Evaluation, build: Evaluation | None, notation: Notation) -> None:
        if self.loads:
            self.loads.show_weapon(shown, notation)
        else:
            self.show_own(shown)


def _has_room_for_help(fields: Sequence[Field]) -> bool:
    return len(fields) <= _FEW_FIELDS and not any(isinstance(field, Toggles | Composite) for field in fields)


def _explained_form(fields: Sequence[Field], context: FormContext) -> FormView:
    """Makes a form that says beside each of its few choices what it does and costs."""
    form = FormView((), context)
    for field in fields:
        form.add_fields([replace(field, group=field.label)], context)
        if field.help:
            form.add(field.label, (help_label(field.help),))
    return form


def help_label(text: str) -> QLabel:
    return label(text, muted=True, wrap=True, scale=SMALL)
