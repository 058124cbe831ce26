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
from designer.gui.widgets.inputs import ask_for_text
from designer.gui.widgets.layouts import column, discard
from designer.gui.widgets.text import describe, no_shortcut
from designer.gui.widgets.theme import colours
from designer.storage.design_file import NAME
from designer.storage.people import Person

_MOST_CHIPS = 6
_ROLES = (SHOOTER, TARGET)


class SituationPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._built_for: tuple[Game, tuple[Person, ...]] | None = None
        self._form: FormView | None = None
        self._chips: dict[Button, Person] = {}
        self._layout = column()
        self._layout.setContentsMargins(0, 7, 0, 0)
        self.setLayout(self._layout)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        _, game, sheet = self._session.shown
        if self._form is None or self._built_for != (game, self._session.people):
            self._form = self._build(game)
        # The plot shows every way of firing at once, so there is nothing to pick among them here.
        first, *others = (shot.situation for shot in game.shots(sheet))
        flags = [field.key for field in game.situation if isinstance(field, Flag)]
        varied = {game.mode_key, *(key for key in flags for other in others if other[key] != first[key])}
        self._form.show_values(sheet.situation, sheet.choices, varied)
        if self._form.isVisible():
            # It keeps the room that it has needed, so that the plot does not jump as fields come and go.
            self._form.setMinimumHeight(max(self._form.minimumHeight(), self._form.sizeHint().height()))
        for chip, person in self._chips.items():
            chip.setChecked(person.values.items() <= sheet.situation.items())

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
        form = FormView(fields, FormContext(lambda changes, typed: self._set(changes)))
        self._chips = {}
        for role in (role for role in _ROLES if any(field.group == role for field in fields)):
            help = f"Save this {role.lower()} by name, or pick a saved one."
            form.add(role, (menu_button(f"saved-{role.lower()}", "Saved", partial(self._fill_menu, role), help),))
            for person in self._people(role)[-_MOST_CHIPS:]:
                form.add(role, (self._person_chip(person),))
        self._layout.addWidget(form)
        form.show()
        return form

    def _person_chip(self, person: Person) -> Button:
        chip = Button(f"★ {person.name}")
        chip.setCheckable(True)
        describe(chip, f"{person.role.lower()}-{person.name}", f"{person.role}: {person.name}", self._summary(person))
        chip.clicked.connect(lambda: self._set(person.values))
        self._chips[chip] = person
        return chip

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
        game, people = self._session.game, self._people(role)
        for person in people:
            menu.addAction(no_shortcut(person.name), partial(self._set, person.values))
        menu.addSeparator()
        menu.addAction(f"Save this {role.lower()} as…", partial(self._ask_name, role))
        usual = {field.key: field.default for field in game.situation if field.group == role}
        menu.addAction(f"Back to the usual {role.lower()}", partial(self._set, usual))
        if people:
            forget = submenu(menu, "Delete")
            for person in people:
                forget.addAction(no_shortcut(person.name), partial(self._replace, person, None))

    def _ask_name(self, role: str) -> None:
        ask_for_text(self, f"Save {role.lower()}", "Name, such as Medic or Guard in cover:", partial(self.save, role))

    def save(self, role: str, name: str) -> None:
        """A name already in use is updated."""
        _, game, sheet = self._session.shown
        if name := NAME.read(name[: NAME.longest]):
            values = {field.key: sheet.situation[field.key] for field in game.situation if field.group == role}
            person = Person(game.id, role, name, values)
            self._replace(next((each for each in self._people(role) if each.name == name), None), person)

    def _replace(self, old: Person | None, new: Person | None) -> None:
        session = self._session
        if named := new or old:
            people = (*(each for each in session.people if each is not old), *([new] if new else []))
            session.set_people(people, f"{'Save' if new else 'Delete'} {named.name}")
