"""Who fires at what: the shooter and the target, and those saved by name."""

from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from designer.core.fields import Choices, Flag
from designer.core.game import SHOOTER, SHOT, TARGET, Game
from designer.gui.forms.editors import FormContext
from designer.gui.forms.view import FormView
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import Button, menu_button, submenu
from designer.gui.widgets.collation import natural_key
from designer.gui.widgets.focus import keeping_focus
from designer.gui.widgets.inputs import ask_for_text
from designer.gui.widgets.layouts import column, discard
from designer.gui.widgets.text import describe, no_shortcut
from designer.gui.widgets.theme import colours
from designer.storage.design_file import NAME
from designer.storage.people import Person

_MOST_BUTTONS = 6
_ROLES = (SHOOTER, TARGET)


class SituationPanel(QWidget):
    """The form for the shooter and the target, with a button for each that is saved by name."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._built_for: tuple[Game, tuple[Person, ...]] | None = None
        self._form: FormView | None = None
        self._person_buttons: dict[Button, Person] = {}
        self._layout = column()
        self._layout.setContentsMargins(0, 7, 0, 0)
        self.setLayout(self._layout)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        game = self._session.game
        if self._form and self._built_for == (game, self._session.people):
            self._show(self._form)
            return
        with keeping_focus(self):
            self._form = self._build(game)
            self._show(self._form)

    def _show(self, form: FormView) -> None:
        _, game, sheet = self._session.shown
        # The plot shows every way of firing at once, so there is nothing to pick among them here.
        situations = [shot.situation for shot in game.shots(sheet)]
        varied = {game.mode_key}
        for field in game.situation:
            if isinstance(field, Flag) and len({situation[field.key] for situation in situations}) > 1:
                varied.add(field.key)
        form.show_values(sheet.situation, sheet.choices, varied)
        if form.isVisible():
            # It keeps the room that it has needed, so that the plot does not jump as fields come and go.
            form.setMinimumHeight(max(form.minimumHeight(), form.sizeHint().height()))
        for star, person in self._person_buttons.items():
            star.setChecked(person.values.items() <= sheet.situation.items())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._form and event.size().width() != event.oldSize().width():
            self._form.setMinimumHeight(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(0, 0, self.width(), 1, colours().border)

    def _build(self, game: Game) -> FormView:
        if self._form:
            discard(self._form)
        self._built_for = game, self._session.people
        order = (*_ROLES, SHOT)
        fields = sorted(game.situation, key=lambda field: order.index(field.group))
        form = FormView(fields, FormContext(lambda changes, merge: self._set(changes)))
        self._person_buttons = {}
        groups = {field.group for field in fields}
        for role in (role for role in _ROLES if role in groups):
            help = f"Save this {role.lower()} by name, or pick a saved one."
            form.add(role, (menu_button(f"saved-{role.lower()}", "Saved", partial(self._fill_menu, role), help),))
            for person in self._people(role)[-_MOST_BUTTONS:]:
                form.add(role, (self._person_button(person),))
        self._layout.addWidget(form)
        form.show()
        return form

    def _person_button(self, person: Person) -> Button:
        star = Button(f"★ {person.name}")
        star.setCheckable(True)
        describe(star, f"{person.role.lower()}-{person.name}", f"{person.role}: {person.name}", self._summary(person))
        star.clicked.connect(lambda: self._set(person.values))
        self._person_buttons[star] = person
        return star

    def _summary(self, person: Person) -> str:
        fields, notation = self._session.game.situation.fields, self._session.preferences.notation
        return ", ".join(
            f"{fields[key].label} {fields[key].show(value, notation)}" for key, value in person.values.items()
        )

    def _people(self, role: str) -> list[Person]:
        return [each for each in self._session.people if (each.system, each.role) == (self._session.game.id, role)]

    def _set(self, changes: Choices) -> None:
        self._session.preferences.set_situation(self._session.game, changes)

    def _fill_menu(self, role: str, menu: QMenu) -> None:
        game = self._session.game
        people = sorted(self._people(role), key=lambda person: natural_key(person.name))
        for person in people:
            menu.addAction(no_shortcut(person.name), partial(self._set, person.values))
        menu.addSeparator()
        menu.addAction(f"Save this {role.lower()} as…", partial(self._ask_name, role))
        usual = {field.key: field.default for field in game.situation if field.group == role}
        menu.addAction(f"Back to the usual {role.lower()}", partial(self._set, usual))
        if people:
            forget = submenu(menu, "Delete")
            for person in people:
                forget.addAction(no_shortcut(person.name), partial(self._delete, person))

    def _ask_name(self, role: str) -> None:
        ask_for_text(self, f"Save {role.lower()}", "Name, such as Medic or Guard in cover:", partial(self.save, role))

    def save(self, role: str, name: str) -> None:
        """A name already in use is updated."""
        _, game, sheet = self._session.shown
        name = NAME.read(name)
        if name:
            values = {field.key: sheet.situation[field.key] for field in game.situation if field.group == role}
            person = Person(game.id, role, name, values)
            replaced = [each for each in self._people(role) if each.name == name]
            others = [each for each in self._session.people if each not in replaced]
            self._session.set_people((*others, person), f"Save {name}")

    def _delete(self, person: Person) -> None:
        others = tuple(each for each in self._session.people if each is not person)
        self._session.set_people(others, f"Delete {person.name}")
