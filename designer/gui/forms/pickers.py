"""The controls for fields with options. Each previews what a click would do before it is made."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping

from PySide6.QtCore import QEvent, QLocale, QObject, Qt
from PySide6.QtWidgets import QButtonGroup

from designer.core.fields import Field, Flag
from designer.core.options import Choice, Option, Toggles
from designer.gui.forms.editors import Editor, FormContext
from designer.gui.widgets.buttons import Button
from designer.gui.widgets.inputs import combo_box
from designer.gui.widgets.text import describe, tooltip

_WIDEST_UNWRAPPED, _WIDEST_LIST = 40, 37
"""In letters."""


def _localised(price: str) -> str:
    """Games write their prices with English separators."""
    locale = QLocale()
    return price.translate({ord(","): locale.groupSeparator(), ord("."): locale.decimalPoint()})


class ButtonsEditor(Editor):
    """A button for each option. Subclasses say which are checked, and what clicking one makes of the value."""

    def __init__(self, field: Field, context: FormContext) -> None:
        super().__init__(field, context)
        self._buttons: dict[Hashable, Button] = {}
        self._group: QButtonGroup | None = None

    @abstractmethod
    def _value_after(self, key: Hashable) -> object: ...

    @abstractmethod
    def _is_checked(self, key: Hashable) -> bool: ...

    def _add_button(self, key: Hashable, option: Option, name: str = "") -> Button:
        price = _localised(option.price)
        button = self._buttons[key] = Button(option.name, price)
        button.setCheckable(True)
        help = option.help or self.field.help
        describe(button, name or f"{self.name}-{option.id}", option.name, help)
        button.setAccessibleDescription(f"{price}. {help}" if price else help)
        button.toggled.connect(lambda checked: self._toggled(key, checked))
        button.considered.connect(lambda considered: self._preview(key, considered))
        return button

    def _make_exclusive(self) -> None:
        """The buttons become radio buttons, to the arrow keys and to a screen reader."""
        self._group = QButtonGroup(next(iter(self._buttons.values()), None))
        for button in self._buttons.values():
            button.setAutoExclusive(True)
            self._group.addButton(button)

    def _preview(self, key: Hashable, considered: bool) -> None:
        self.context.preview({self.field.key: self._value_after(key)} if considered else None)

    def _toggled(self, key: Hashable, checked: bool) -> None:
        if not self._showing and (checked or self._group is None):
            self._choose(self._value_after(key))
            if self._is_checked(key) != checked:
                self._redisplay()

    def _display(self, value: object) -> None:
        # An exclusive group refuses to have none checked, which is how a part that the rules lack is shown.
        if self._group:
            self._group.setExclusive(any(map(self._is_checked, self._buttons)))
        for key, button in self._buttons.items():
            button.setChecked(self._is_checked(key))


class TogglesEditor(ButtonsEditor):
    """Any number of options."""

    def __init__(self, field: Toggles, context: FormContext) -> None:
        super().__init__(field, context)
        self._toggles = field
        for option in field.options:
            self.groups.append((option.group or self.heading, (self._add_button(option.id, option),)))

    def _value_after(self, key: Hashable) -> object:
        return self._toggles.toggled(self._toggles.checked(self.value), str(key))

    def _is_checked(self, key: Hashable) -> bool:
        return key in self._toggles.checked(self.value)


class OneOfEditor(ButtonsEditor):
    """One of a few options. `options` are by the value that each stands for."""

    def __init__(self, field: Field, context: FormContext, options: Mapping[Hashable, Option]) -> None:
        super().__init__(field, context)
        buttons = list(map(self._add_button, options, options.values()))
        self._make_exclusive()
        for button in buttons:
            button.setAccessibleName(f"{field.label}: {button.accessibleName()}")
        # A short set stays whole, with its label; a long one must be able to wrap.
        width = sum(button.sizeHint().width() for button in buttons)
        together = len(buttons) if width < buttons[0].fontMetrics().averageCharWidth() * _WIDEST_UNWRAPPED else 1
        self.groups.append((self.heading, (*self._label_for(buttons[0]), *buttons[:together])))
        self.groups += [(self.heading, (button,)) for button in buttons[together:]]

    def _value_after(self, key: Hashable) -> object:
        return key

    def _is_checked(self, key: Hashable) -> bool:
        return key == self.value


class FlagEditor(ButtonsEditor):
    """A flag, as a button that stays down."""

    def __init__(self, field: Flag, context: FormContext) -> None:
        super().__init__(field, context)
        button = self._add_button(field.key, Option(field.key, field.label), self.name)
        self.groups.append((self.heading, (button,)))

    def _value_after(self, key: Hashable) -> object:
        return not self.value

    def _is_checked(self, key: Hashable) -> bool:
        return bool(self.value)


class _PopupWatcher(QObject):
    def __init__(self, parent: QObject, context: FormContext) -> None:
        super().__init__(parent)
        self._context = context

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._context.preview(None)
        return False


class ListEditor(ButtonsEditor):
    """A drop-down list. If the field has sections, a button for each goes to the option last held there."""

    def __init__(self, field: Choice, context: FormContext) -> None:
        super().__init__(field, context)
        self._choice = field
        self._last_in_section: dict[Hashable, str] = {}
        self._box = combo_box()
        self._watcher: _PopupWatcher | None = None
        for place, option in enumerate(field.options):
            price = f"  ·  {_localised(option.price)}" if option.price else ""
            self._box.addItem(option.name + price, option.id)
            self._box.setItemData(place, tooltip(option.help), Qt.ItemDataRole.ToolTipRole)
        if field.sections:
            for section in dict.fromkeys(option.group for option in field.options):
                self._add_section(section)
            self._make_exclusive()
        self._box.setMaximumWidth(self._box.fontMetrics().averageCharWidth() * _WIDEST_LIST)
        self._box.currentIndexChanged.connect(lambda place: self._choose(self._box.itemData(place)))
        self._box.highlighted.connect(self._highlighted)
        self._place(self._box)

    def forget(self) -> None:
        self._last_in_section.clear()
        super().forget()

    def _add_section(self, section: str) -> None:
        heading = self._choice.sections
        names = ", ".join(option.name for option in self._options_in(section))
        name = f"{self.context.prefix}{heading.lower()}-{section.replace('−', '-')}"
        button = self._add_button(section, Option(section, section, names), name)
        button.setAccessibleName(f"{heading} {section}")
        self.groups.append((heading, (button,)))

    def _options_in(self, section: Hashable) -> list[Option]:
        return [option for option in self._choice.options if option.group == section]

    def _held(self) -> Option | None:
        return self._choice.by_id.get(self.value) if isinstance(self.value, str) else None

    def _highlighted(self, place: int) -> None:
        if self._box.view().isVisible():
            if self._watcher is None:
                self._watcher = _PopupWatcher(self._box, self.context)
                self._box.view().installEventFilter(self._watcher)
            self.context.preview({self.field.key: self._box.itemData(place)})

    def _value_after(self, key: Hashable) -> object:
        return self._last_in_section.get(key) or self._options_in(key)[0].id

    def _is_checked(self, key: Hashable) -> bool:
        held = self._held()
        return held is not None and held.group == key

    def _display(self, value: object) -> None:
        super()._display(value)
        held = self._held()
        if held:
            self._last_in_section[held.group] = held.id
        self._box.removeItem(len(self._choice.options))
        if value is not None and held is None:
            self._box.addItem(f"{value} (missing)", value)
        self._box.setCurrentIndex(self._box.findData(value))
