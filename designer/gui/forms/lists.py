"""The drop-down lists for one option of many."""

import math
from collections.abc import Hashable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSizePolicy

from designer.core.options import Choice, Option
from designer.gui.forms.editors import FormContext
from designer.gui.forms.effects import Effects
from designer.gui.forms.pickers import ButtonsEditor, localised
from designer.gui.widgets.inputs import combo_box
from designer.gui.widgets.option_buttons import SEPARATOR, Segment, Segments
from designer.gui.widgets.table_box import TableBox
from designer.gui.widgets.text import tooltip
from designer.gui.widgets.theme import scaled


class ListEditor(ButtonsEditor):
    """A drop-down list. If the field has sections, a button for each goes to the option last held there."""

    def __init__(self, field: Choice, context: FormContext) -> None:
        super().__init__(field, context)
        self._choice = field
        self._last_in_section: dict[Hashable, str] = {}
        self._missing: object = None
        self._box = self._make_box()
        if field.sections:
            sections = dict.fromkeys(option.group for option in field.options)
            self._exclusive = Segments(list(map(self._section, sections)), stretch=True)
            self.groups.append((field.sections, (self._exclusive,)))
        self._box.currentIndexChanged.connect(lambda: self._choose(self._box.currentData()))
        self._place(self._box)

    def forget(self) -> None:
        self._last_in_section.clear()
        super().forget()

    def _make_box(self) -> QComboBox:
        box = combo_box()
        for place, option in enumerate(self._choice.options):
            box.addItem(SEPARATOR.join(filter(None, (option.name, localised(option.price)))), option.id)
            box.setItemData(place, tooltip(option.help), Qt.ItemDataRole.ToolTipRole)
        box.setMaximumWidth(scaled(260))
        return box

    def _section(self, section: str) -> Segment:
        heading = self._choice.sections
        names = ", ".join(option.name for option in self._options_in(section))
        name = f"{self.context.prefix}{heading.lower()}-{section.replace('−', '-')}"
        option = Option(section, f"{heading} {section}", names, short=section)
        return self._button(Segment, section, option, name, captioned=False)

    def _options_in(self, section: Hashable) -> list[Option]:
        return [option for option in self._choice.options if option.group == section]

    def _held(self) -> Option | None:
        return self._choice.by_id.get(self.value) if isinstance(self.value, str) else None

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
        if self._missing is not None:
            self._box.removeItem(self._box.findData(self._missing))
        self._missing = None if held else value
        if self._missing is not None:
            self._box.addItem(f"{value} (missing)", value)
        self._box.setCurrentIndex(self._box.findData(value))


class TableEditor(ListEditor):
    """A list that opens as a table of what each option would make of the weapon, and previews the one pointed at.

    Shut, a field with `columns` shows the figures that its option has before any other choice.
    """

    def __init__(self, field: Choice, context: FormContext, effects: Effects) -> None:
        self._effects = effects
        super().__init__(field, context)

    def show_effects(self) -> None:
        held, columns = self._held(), self._choice.columns
        figures = self._effects.plain({self.field.key: held.id}, columns) if held and columns else ()
        self._table.set_summary(SEPARATOR.join(figures))

    def _make_box(self) -> QComboBox:
        field = self._choice
        headings = [self._effects.game.stat(key).label for key in field.columns] or ["Effect"]
        box = self._table = TableBox([field.label, *headings], sortable=bool(field.columns))
        for option in field.options:
            box.add_option(option.name, option.id, tooltip(option.help))
        if field.columns:
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        box.opening.connect(lambda: self._fill())
        box.highlighted.connect(lambda place: self._highlighted(place))
        box.closed.connect(lambda: self.context.preview(None))
        return box

    def _fill(self) -> None:
        for option in self._choice.options:
            click = self._click(option.id, words=option.effect)
            if self._choice.columns:
                cells = self._effects.cells(click, self._choice.columns)
                row = [(cell.text, -math.inf if cell.rank is None else float(cell.rank)) for cell in cells]
            else:
                caption = (option.effect,) if option.id == self.value else self._effects.caption_of(click).parts
                row = [(SEPARATOR.join(caption), 0.0)]
            self._table.set_row(option.id, row)

    def _highlighted(self, place: int) -> None:
        if self._box.view().isVisible():
            self.context.preview({self.field.key: self._box.itemData(place)})
