"""The controls for one field each: numbers, flags and text."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QToolTip, QWidget

from designer.core.errors import InvalidInput
from designer.core.fields import Amount, Choices, Field, Flag, Text, Whole, Words
from designer.core.notation import PLAIN
from designer.core.numbers import exact
from designer.gui.widgets.flow import WidgetGroup
from designer.gui.widgets.inputs import NumberBox, filter_input, whole_box
from designer.gui.widgets.text import describe, label, no_shortcut, tooltip

_UNSET = object()
_WIDEST_NUMBER = 6


class FormContext(NamedTuple):
    """`choose(changes, typed)` hears an edit; `preview` hears one being considered, or None when it no longer is.

    `prefix` goes before the controls' object names, to tell a nested form's from its host's.
    """

    choose: Callable[[Choices, bool], None]
    preview: Callable[[Choices | None], None] = lambda changes: None
    prefix: str = ""
    labelled: bool = True


class Editor(ABC):
    """`units` are its widgets, each with the heading of the row that it belongs in."""

    def __init__(self, field: Field, context: FormContext) -> None:
        self.field, self.context = field, context
        self.name = context.prefix + field.key
        self.heading = field.group or field.label
        self.units: list[tuple[str, WidgetGroup]] = []
        self.value: Any = _UNSET
        self._showing = False

    def show(self, value: Any) -> None:
        if value != self.value:
            self.value, self._showing = value, True
            try:
                self._display(value)
            finally:
                self._showing = False

    @abstractmethod
    def _display(self, value: Any) -> None: ...

    def _choose(self, value: Any, typed: bool = False) -> None:
        if not self._showing:
            self.context.choose({self.field.key: value}, typed)

    def _place(self, control: QWidget, heading: str = "") -> None:
        """With the field's label before it, unless the row's heading says the same."""
        field, heading = self.field, heading or self.heading
        accessible = field.label if heading == field.label else f"{heading}: {field.label}"
        describe(control, self.name, accessible, field.help)
        self.units.append((heading, (*self._caption(heading), control)))

    def _caption(self, heading: str) -> list[QWidget]:
        return [label(self.field.label, muted=True)] if self.context.labelled and heading != self.field.label else []


def _refuse(box: QWidget, why: str) -> None:
    QToolTip.showText(box.mapToGlobal(box.rect().bottomLeft()), tooltip(why), box)


class NumberEditor(Editor):
    """A field that may be absent has one more value, below its least, which stands for that."""

    def __init__(self, field: Amount, context: FormContext) -> None:
        super().__init__(field, context)
        self._absent = float(field.least) - 1 if field.absent else None
        least = float(field.least) if self._absent is None else self._absent
        self._box: Any
        if isinstance(field, Whole):
            self._box = whole_box()
            self._box.setRange(int(least), int(field.most))
            self._box.setSingleStep(field.step)
        else:
            self._box = NumberBox()
            self._box.setRange(least, float(field.most))
            self._box.setSingleStep({"%": 5, "$": 5}.get(field.unit, 0.1 if field.most <= 100 else 0.5))
        self._box.setSpecialValueText(field.absent)
        if field.unit == "$":
            self._box.setPrefix("$")
        elif field.unit and field.unit != "dots":
            self._box.setSuffix(field.unit if field.unit == "%" else f" {field.unit}")
        digits = max(len(PLAIN.number(limit, 0)) for limit in (field.least, field.most))
        sample = "0" * (min(digits, _WIDEST_NUMBER) if isinstance(field, Whole) else _WIDEST_NUMBER)
        advance = self._box.fontMetrics().horizontalAdvance
        text_width = max(advance(self._box.prefix() + sample + self._box.suffix()), advance(field.absent))
        self._box.setFixedWidth(text_width + 26)
        self._box.valueChanged.connect(self._changed)
        self._limits = field.least, field.most
        self._place(self._box)

    def _changed(self, number: float) -> None:
        if not self._showing:
            self.value = None if number == self._absent else max(exact(number), self._limits[0])
            self._choose(self.value, typed=True)

    def _display(self, value: Any) -> None:
        number = self._absent if value is None else value
        self._box.setValue(int(number or 0) if isinstance(self.field, Whole) else float(number or 0))


class TickEditor(Editor):
    """A flag in a list of settings, where a row has no neighbours to tell a lit button from."""

    def __init__(self, field: Flag, context: FormContext) -> None:
        super().__init__(field, context)
        self._box = QCheckBox(no_shortcut(field.label) if context.labelled else "")
        self._box.toggled.connect(lambda ticked: self._choose(ticked))
        describe(self._box, self.name, field.label, field.help)
        self.units.append((self.heading, (self._box,)))

    def _display(self, value: Any) -> None:
        self._box.setChecked(value)


class LineEditor(Editor):
    """Text, or words with commas between them."""

    def __init__(self, field: Text | Words, context: FormContext) -> None:
        super().__init__(field, context)
        self.box = QLineEdit()
        if isinstance(field, Text):
            self.box.setMaxLength(field.longest)
        filter_input(self.box)
        self.box.textChanged.connect(self._changed)
        self.box.editingFinished.connect(self._finished)
        self._place(self.box)

    def _changed(self, text: str) -> None:
        if self._showing:
            return
        try:
            self.value = self.field.parse(text)
        except InvalidInput as invalid:
            _refuse(self.box, f"{self.field.label}: {invalid}")
        else:
            self._choose(self.value, typed=True)

    def _finished(self) -> None:
        """Back to what is really held, if what was typed could not be taken."""
        value, self.value = self.value, _UNSET
        if value is not _UNSET:
            self.show(value)

    def _display(self, value: Any) -> None:
        if (text := self.field.show(value, PLAIN)) != self.box.text():
            self.box.setText(text)
            self.box.setCursorPosition(0)


class ParagraphEditor(Editor):
    def __init__(self, field: Text, context: FormContext) -> None:
        super().__init__(field, context)
        self._longest = field.longest
        self._box = QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False, placeholderText=field.help)
        self._box.setFixedHeight(self._box.fontMetrics().lineSpacing() * 4 + 12)
        filter_input(self._box)
        self._box.textChanged.connect(self._changed)
        self._place(self._box)

    def _changed(self) -> None:
        if not self._showing:
            # `toPlainText` would turn no-break spaces into plain ones.
            text = self._box.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
            if len(text) <= self._longest:
                self.value = text
                self._choose(text, typed=True)
            else:
                self._display(self.value)
                _refuse(
                    self._box, f"{self.field.label} hold at most {self._longest:,} characters, so that was not added."
                )

    def _display(self, value: Any) -> None:
        self._box.setPlainText(value)


Listener = FormContext
