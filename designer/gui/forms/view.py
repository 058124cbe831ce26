"""A whole form, and the editors of the fields that hold forms of their own."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QTimer

from designer.core.fields import MOST_ITEMS, Amount, Choices, Field, Flag, Text, Whole, Words
from designer.core.form import Nested, Records
from designer.core.options import Choice, Option, Toggles
from designer.gui.forms.editors import (
    CheckBoxEditor,
    Editor,
    FormContext,
    LineEditor,
    NamedNumberEditor,
    NumberEditor,
    OwnValueEditor,
    ParagraphEditor,
)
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
            return OneOfEditor(field, context, {option.id: option for option in field.options})
        case Choice():
            return ListEditor(field, context)
        case Whole(fully_named=True):
            return OneOfEditor(field, context, {value: Option(str(value), name) for value, name in field.names.items()})
        case Whole() if field.names:
            return NamedNumberEditor(field, context)
        case Amount():
            return NumberEditor(field, context)
        case Flag():
            return FlagEditor(field, context) if context.labelled else CheckBoxEditor(field, context)
        case Text(verbatim=True):
            return ParagraphEditor(field, context)
        case Text() if field.among:
            return OwnValueEditor(field, context)
        case Text() | Words():
            return LineEditor(field, context)
        case Records():
            return RecordsEditor(field, context)
        case Nested():
            return NestedEditor(field, context)
    raise TypeError(f"no editor for {type(field).__name__}")


class FormView(FlowForm):
    """An editor for each of some fields, in rows by their groups."""

    def __init__(self, fields: Iterable[Field], context: FormContext) -> None:
        super().__init__()
        self._editors: list[Editor] = []
        self.add_fields(fields, context)

    def add_fields(self, fields: Iterable[Field], context: FormContext) -> None:
        for field in fields:
            editor = editor_for(field, context)
            self._editors.append(editor)
            for heading, group in editor.groups:
                self.add(heading, group)

    def show_values(self, values: Choices, choices: Choices | None = None, hidden: Collection[str] = ()) -> None:
        """`choices` are the weapon's, which decide what is shown, if they are not the values themselves."""
        if _show_all(self._editors, values, choices or values, hidden):
            self.rearrange()

    def forget(self) -> None:
        """Call before showing another weapon."""
        for editor in self._editors:
            editor.forget()


def _show_all(editors: Sequence[Editor], values: Choices, choices: Choices, hidden: Collection[str] = ()) -> bool:
    """Says whether any editor came or went."""
    moved = False
    for editor in editors:
        moved |= editor.follow(choices)
        editor.show(values[editor.field.key])
        moved |= editor.set_hidden(editor.field.key in hidden or not editor.field.shown(choices))
    return moved


def _inner_context(outer: Editor, prefix: str, value_after: Callable[[Choices], object]) -> FormContext:
    """For the editors inside a field. `value_after` gives that whole field's value after changes to theirs."""
    key, context = outer.field.key, outer.context

    def choose(changes: Choices, merge: bool) -> None:
        context.choose({key: value_after(changes)}, merge)

    def preview(changes: Choices | None) -> None:
        context.preview({key: value_after(changes)} if changes else None)

    return context._replace(choose=choose, preview=preview, prefix=prefix)


class NestedEditor(ButtonsEditor):
    """A button that adds or removes the second weapon, and that weapon's own form under it."""

    def __init__(self, field: Nested, context: FormContext) -> None:
        super().__init__(field, context)
        self._nested = field
        self._form: FormView | None = None
        self._holder = FlowForm()
        switch = self._add_button(field.key, Option(field.key, field.label), self.name)
        self.groups += [(self.heading, (switch,)), ("", (self._holder,))]

    def forget(self) -> None:
        super().forget()
        if self._form:
            self._form.forget()

    def _value_after(self, key: Hashable) -> object:
        return None if self.value else self._nested.first

    def _is_checked(self, key: Hashable) -> bool:
        return self.value is not None

    def _with(self, changes: Choices) -> Choices | None:
        held = self._nested.checked(self.value)
        return {**held, **changes} if held else None

    def _display(self, value: object) -> None:
        super()._display(value)
        choices = self._nested.checked(value)
        if choices and self._form is None:
            self._form = FormView(self._nested.form, _inner_context(self, f"{self.name}-", self._with))
            self._form.set_apart()
            self._holder.add("", (self._form,))
            self._form.hide()
        if self._form is None:
            return
        if choices:
            self._form.show_values(choices)
        if self._form.isHidden() == bool(choices):
            self._form.setVisible(bool(choices))
            self._holder.rearrange()

    def _toggled(self, key: Hashable, checked: bool) -> None:
        super()._toggled(key, checked)
        if self._form and self.value and not self._showing:
            QTimer.singleShot(0, self._form, partial(scroll_to, self._buttons[key], self._form.height()))


class RecordsEditor(Editor):
    """A line of boxes for each record, with a button to remove it, and a button to add another."""

    def __init__(self, field: Records, context: FormContext) -> None:
        super().__init__(field, context)
        self._records = field
        self._lines: list[tuple[WidgetGroup, list[Editor]]] = []
        self._holder = FlowForm()
        self._adder = button(self.name, f"+ {field.noun.capitalize()}", self._add, field.help)
        self.groups += [(self.heading, (self._adder,)), ("", (self._holder,))]

    def forget(self) -> None:
        super().forget()
        for _, editors in self._lines:
            for editor in editors:
                editor.forget()

    def _with(self, place: int, changes: Choices) -> tuple[Choices, ...]:
        records = list(self._records.checked(self.value))
        records[place] = {**records[place], **changes}
        return tuple(records)

    def _add(self) -> None:
        self._choose((*self._records.checked(self.value), self._records.form.defaults))
        widgets, _ = self._lines[-1]
        widgets[0].setFocus()
        QTimer.singleShot(0, widgets[0], partial(scroll_to, widgets[0]))

    def _remove(self, place: int) -> None:
        records = self._records.checked(self.value)
        self._choose(records[:place] + records[place + 1 :])

    def _display(self, value: object) -> None:
        records = self._records.checked(value)
        moved = len(records) != len(self._lines)
        while len(self._lines) > len(records):
            widgets, _ = self._lines.pop()
            self._holder.remove(widgets)
            for widget in widgets:
                discard(widget)
        while len(self._lines) < len(records):
            self._add_line(len(self._lines))
        for record, (_, editors) in zip(records, self._lines, strict=True):
            moved |= _show_all(editors, record, record)
        if moved:
            self._adder.setEnabled(len(records) < MOST_ITEMS)
            self._holder.rearrange()

    def _add_line(self, place: int) -> None:
        prefix, noun = f"{self.name}-{place + 1}-", self._records.noun
        context = _inner_context(self, prefix, partial(self._with, place))._replace(labelled=False)
        editors = [editor_for(field, context) for field in self._records.form]
        widgets = []
        for editor in editors:
            widgets += editor.widgets
            if isinstance(editor, LineEditor):
                editor.box.setPlaceholderText(editor.field.label)
        for widget in widgets:
            widget.setAccessibleName(f"{noun.capitalize()} {place + 1}: {widget.accessibleName()}")
        remover = button(f"{prefix}remove", "✕", partial(self._remove, place), f"Remove this {noun}.")
        remover.setAccessibleName(f"Remove {noun} {place + 1}")
        widgets.append(remover)
        self._holder.add("", widgets)
        self._lines.append((widgets, editors))
