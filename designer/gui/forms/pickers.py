"""The controls for fields with options. Each tells its listener what a click would do before it is made."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, QLocale, QObject, Qt

from designer.core.fields import Field, Flag
from designer.core.options import Choice, Option, Toggles
from designer.gui.forms.editors import Editor, FormContext
from designer.gui.widgets.buttons import Button
from designer.gui.widgets.inputs import combo_box
from designer.gui.widgets.text import describe, tooltip


def _local(price: str) -> str:
    """Games write their prices with English separators."""
    locale = QLocale()
    return price.translate({ord(","): locale.groupSeparator(), ord("."): locale.decimalPoint()})


class ButtonsEditor(Editor):
    """A chip an option. Subclasses say which are lit, and what clicking one makes of the value."""

    def __init__(self, field: Field, context: FormContext) -> None:
        super().__init__(field, context)
        self._chips: dict[Any, Button] = {}

    @abstractmethod
    def _after(self, key: Any) -> Any: ...

    @abstractmethod
    def _lit(self, key: Any) -> bool: ...

    def _chip(self, key: Any, option: Option, name: str = "") -> Button:
        chip = self._chips[key] = Button(option.name, _local(option.price))
        chip.setCheckable(True)
        describe(chip, name or f"{self.name}-{option.id}", option.name, option.help or self.field.help)
        chip.toggled.connect(lambda: self._clicked(key))
        chip.considered.connect(lambda on: self.context.preview({self.field.key: self._after(key)} if on else None))
        return chip

    def _clicked(self, key: Any) -> None:
        if not self._showing:
            self._choose(self._after(key))
            # A click on the lit one of a set changes nothing, and it must stay lit.
            self._showing = True
            self._chips[key].setChecked(self._lit(key))
            self._showing = False

    def _display(self, value: Any) -> None:
        for key, chip in self._chips.items():
            chip.setChecked(self._lit(key))


class TogglesEditor(ButtonsEditor):
    def __init__(self, field: Toggles, context: FormContext) -> None:
        super().__init__(field, context)
        self._toggles = field
        self.units += [(option.group or self.heading, (self._chip(option.id, option),)) for option in field.options]

    def _after(self, key: Any) -> Any:
        return self._toggles.toggled(self.value, key)

    def _lit(self, key: Any) -> bool:
        return key in self.value


class OneOfEditor(ButtonsEditor):
    def __init__(self, field: Field, context: FormContext, options: Mapping[Any, Option]) -> None:
        super().__init__(field, context)
        chips = [self._chip(value, option) for value, option in options.items()]
        for chip in chips:
            chip.setAccessibleName(f"{field.label}: {chip.accessibleName()}")
        # A short set stays whole, with its label; a long one must be able to wrap.
        together = len(chips) if sum(chip.sizeHint().width() for chip in chips) < 260 else 1
        self.units.append((self.heading, (*self._caption(self.heading), *chips[:together])))
        self.units += [(self.heading, (chip,)) for chip in chips[together:]]

    def _after(self, key: Any) -> Any:
        return key

    def _lit(self, key: Any) -> bool:
        return bool(key == self.value)


class FlagEditor(ButtonsEditor):
    def __init__(self, field: Flag, context: FormContext) -> None:
        super().__init__(field, context)
        self.units.append((self.heading, (self._chip(True, Option(field.key, field.label), self.name),)))

    def _after(self, key: Any) -> Any:
        return not self.value

    def _lit(self, key: Any) -> bool:
        return bool(self.value)


class _PopupWatcher(QObject):
    def __init__(self, parent: QObject, context: FormContext) -> None:
        super().__init__(parent)
        self._listener = context

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._listener.preview(None)
        return False


class ListEditor(ButtonsEditor):
    """A drop-down list. If the field has sections, a chip for each jumps to its first option."""

    def __init__(self, field: Choice, context: FormContext) -> None:
        super().__init__(field, context)
        self._choice = field
        self._box = combo_box()
        self._watcher: _PopupWatcher | None = None
        for place, option in enumerate(field.options):
            self._box.addItem(f"{option.name}  ·  {_local(option.price)}" if option.price else option.name, option.id)
            self._box.setItemData(place, tooltip(option.help), Qt.ItemDataRole.ToolTipRole)
            if field.sections and option.group not in self._chips:
                names = ", ".join(each.name for each in field.options if each.group == option.group)
                name = f"{context.prefix}{field.sections.lower()}-{option.group.replace('−', '-')}"
                chip = self._chip(option.group, Option(option.group, option.group, names), name)
                chip.setAccessibleName(f"{field.sections} {option.group}")
                self.units.append((field.sections, (chip,)))
        self._box.setMaximumWidth(240)
        self._box.currentIndexChanged.connect(lambda place: self._choose(self._box.itemData(place)))
        self._box.highlighted.connect(self._highlighted)
        self._place(self._box)

    def _highlighted(self, place: int) -> None:
        if self._box.view().isVisible():
            if self._watcher is None:
                self._watcher = _PopupWatcher(self._box, self.context)
                self._box.view().installEventFilter(self._watcher)
            self.context.preview({self.field.key: self._box.itemData(place)})

    def _after(self, key: Any) -> Any:
        return self.value if self._lit(key) else next(each.id for each in self._choice.options if each.group == key)

    def _lit(self, key: Any) -> bool:
        return self.value in self._choice.by_id and self._choice.by_id[self.value].group == key

    def _display(self, value: Any) -> None:
        super()._display(value)
        known = len(self._choice.options)
        self._box.removeItem(known)
        if value is not None and value not in self._choice.by_id:
            self._box.addItem(f"{value} (missing)", value)
        self._box.setCurrentIndex(self._box.findData(value))
