"""A whole form, and the editors of the fields that hold forms of their own."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from designer.core.fields import MOST_ITEMS, Amount, Choices, Field, Flag, Text, Whole, Words
from designer.core.form import Nested, Records
from designer.core.options import Choice, Option, Toggles
from designer.gui.forms.editors import Editor, FormContext, LineEditor, NumberEditor, ParagraphEditor, TickEditor
from designer.gui.forms.pickers import ButtonsEditor, FlagEditor, ListEditor, OneOfEditor, TogglesEditor
from designer.gui.widgets.buttons import button
from designer.gui.widgets.flow import FlowForm, WidgetGroup
from designer.gui.widgets.focus import scroll_to
from designer.gui.widgets.layouts import discard


def editor_for(field: Field, context: FormContext) -> Editor:
    match field:
        case Toggles():
            return TogglesEditor(field, context)
        case Choice(buttons=True):
            return OneOfEditor(field, context, field.by_id)
        case Choice():
            return ListEditor(field, context)
        case Whole() if field.names:
            return OneOfEditor(field, context, {value: Option(str(value), name) for value, name in field.names.items()})
        case Amount():
            return NumberEditor(field, context)
        case Flag():
            return FlagEditor(field, context) if context.labelled else TickEditor(field, context)
        case Text(verbatim=True):
            return ParagraphEditor(field, context)
        case Text() | Words():
            return LineEditor(field, context)
        case Records():
            return RecordsEditor(field, context)
        case Nested():
            return NestedEditor(field, context)
    raise TypeError(f"no editor for {type(field).__name__}")


class FormView(FlowForm):
    def __init__(self, fields: Iterable[Field], context: FormContext) -> None:
        super().__init__()
        self._editors: list[Editor] = []
        self._hidden: set[str] = set()
        self.add_fields(fields, context)

    def add_fields(self, fields: Iterable[Field], context: FormContext) -> None:
        for field in fields:
            self._editors.append(editor := editor_for(field, context))
            for heading, unit in editor.units:
                self.add(heading, unit)

    def show_values(self, values: Choices, choices: Choices | None = None, hidden: Collection[str] = ()) -> None:
        """`choices` are the weapon's, which decide what is shown, if they are not the values themselves."""
        moved = False
        for editor in self._editors:
            key = editor.field.key
            editor.show(values[key])
            hide = key in hidden or not editor.field.shown(choices or values)
            if hide != (key in self._hidden):
                self._hidden ^= {key}
                moved = True
                for widget in (widget for _, unit in editor.units for widget in unit):
                    widget.setHidden(hide)
        if moved:
            self.rearrange()


class NestedEditor(ButtonsEditor):
    """A chip that adds or removes the second weapon, and that weapon's own form under it."""

    def __init__(self, field: Nested, context: FormContext) -> None:
        super().__init__(field, context)
        self._nested = field
        self._last = field.first
        self._form: FormView | None = None
        self._holder = FlowForm()
        chip = self._chip(True, Option(field.key, field.label), self.name)
        self.units += [(self.heading, (chip,)), ("", (self._holder,))]

    def _after(self, key: Any) -> Any:
        return None if self.value else self._last

    def _lit(self, key: Any) -> bool:
        return self.value is not None

    def _display(self, value: Any) -> None:
        super()._display(value)
        if value and self._form is None:
            self._form = FormView(self._nested.form, FormContext(self._changed, self._considered, f"{self.name}-"))
            self._form.set_apart()
            self._holder.add("", (self._form,))
            self._form.hide()
        if self._form:
            if value:
                self._form.show_values(value)
            if self._form.isHidden() == bool(value):
                self._form.setVisible(bool(value))
                self._holder.rearrange()

    def _clicked(self, key: Any) -> None:
        super()._clicked(key)
        if self._form and self.value and not self._showing:
            QTimer.singleShot(0, self._form, partial(scroll_to, self._chips[key], self._form.height()))

    def _changed(self, changes: Choices, typed: bool) -> None:
        self._choose({**self.value, **changes}, typed)

    def _considered(self, changes: Choices | None) -> None:
        self.context.preview({self.field.key: {**self.value, **changes}} if changes and self.value else None)


class RecordsEditor(Editor):
    """A line of boxes a record, with a button to remove it, and one to add another."""

    def __init__(self, field: Records, context: FormContext) -> None:
        super().__init__(field, context)
        self._records = field
        self._lines: list[tuple[WidgetGroup, list[Editor]]] = []
        self._holder = FlowForm()
        self._adder = button(self.name, f"+ {field.noun.capitalize()}", self._add, field.help)
        self.units += [(self.heading, (self._adder,)), ("", (self._holder,))]

    def _add(self) -> None:
        self._choose((*self.value, self._records.form.defaults))
        (first := self._lines[-1][0][0]).setFocus()
        QTimer.singleShot(0, first, partial(scroll_to, first))

    def _display(self, value: Any) -> None:
        if len(value) != len(self._lines):
            while len(self._lines) > len(value):
                unit, _ = self._lines.pop()
                self._holder.remove(unit)
                for widget in unit:
                    discard(widget)
            while len(self._lines) < len(value):
                self._add_line(len(self._lines))
            self._adder.setEnabled(len(value) < MOST_ITEMS)
            self._holder.rearrange()
        for record, (_, editors) in zip(value, self._lines, strict=True):
            for editor in editors:
                editor.show(record[editor.field.key])

    def _add_line(self, place: int) -> None:
        def changed(changes: Choices, typed: bool) -> None:
            self._choose((*self.value[:place], {**self.value[place], **changes}, *self.value[place + 1 :]), typed)

        def remove() -> None:
            self._choose(self.value[:place] + self.value[place + 1 :])

        prefix = f"{self.name}-{place + 1}-"
        editors = [
            editor_for(field, FormContext(changed, prefix=prefix, labelled=False)) for field in self._records.form
        ]
        for editor in editors:
            if isinstance(editor, LineEditor):
                editor.box.setPlaceholderText(editor.field.label)
        remover = button(f"{prefix}remove", "✕", remove, f"Remove this {self._records.noun}.")
        remover.setAccessibleName(f"Remove {self._records.noun} {place + 1}")
        unit = (*(widget for editor in editors for _, unit in editor.units for widget in unit), remover)
        self._holder.add("", unit)
        self._lines.append((unit, editors))
