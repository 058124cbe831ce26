"""Rows of controls beside a heading each, wrapped to the width."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QLabel, QSizePolicy, QWidget

from designer.gui.widgets.layouts import column, row
from designer.gui.widgets.text import label_for
from designer.gui.widgets.theme import SMALL, font, scaled
from designer.gui.widgets.wrapping_row import WidgetGroup, WrappingRow

_LABEL_GAP = 8
_NARROWEST_LABELLED, _NARROWEST_CONTROLS, _WIDEST_HEADING, _TALLEST_HEADING = 74, 225, 100, 38


class Labelled(QWidget):
    """Controls under their label."""

    def __init__(self, text: str, *controls: QWidget) -> None:
        super().__init__()
        self.controls = controls
        title = label_for(controls[-1], text)
        title.setFont(font(SMALL))
        title.setContentsMargins(0, 0, _LABEL_GAP, 0)
        for control in controls:
            control.setMinimumWidth(max(control.minimumWidth(), scaled(_NARROWEST_LABELLED)))
        expands = controls[-1].sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding
        self.setLayout(column(title, row(*controls) if expands else row(*controls, None), spacing=1))
        self.setSizePolicy(
            QSizePolicy.Policy.Expanding if expands else QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed
        )


class FlowForm(QWidget):
    """Wrapping rows of controls, each beside its heading, or under it where the form is narrow."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[str, WrappingRow] = {}
        self._titles: dict[str, QLabel] = {}
        self._form = QFormLayout(self, horizontalSpacing=0, verticalSpacing=_LABEL_GAP)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        self._form.setContentsMargins(0, 0, 0, 0)

    def add(self, heading: str, group: WidgetGroup) -> None:
        """Adds widgets to the row with this heading, making the row if need be."""
        if heading not in self._rows:
            self._add_row(heading, group[-1] if isinstance(group[0], QLabel) else group[0])
        if isinstance(group[0], Labelled):
            self._level_with(group[0], heading)
        self._rows[heading].add(*group, alone=_fills_a_line(group[0]))

    def hide_empty_rows(self) -> None:
        """Hides the rows, and so the headings, whose controls are all hidden."""
        for controls in self.findChildren(WrappingRow, options=Qt.FindChildOption.FindDirectChildrenOnly):
            self._form.setRowVisible(controls, not controls.lines.isEmpty())

    def sizeHint(self) -> QSize:
        # Not the layout's own hint: after working that out, it goes on using the rows' heights for that width.
        return QSize(scaled(_NARROWEST_CONTROLS + _WIDEST_HEADING), self.heightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        """Returns the height for the present width, which a splitter would otherwise not ask for."""
        return QSize(0, self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def _add_row(self, heading: str, first: QWidget) -> None:
        controls = self._rows[heading] = WrappingRow()
        if not heading:
            self._form.addRow(controls)
            return
        self._rows.pop("", None)
        title = self._titles[heading] = label_for(first, heading)
        title.setWordWrap(True)
        # One width for all, or only the longer ones would go above their rows.
        widest = max(self.fontMetrics().horizontalAdvance(each.text()) for each in self._titles.values())
        for each in self._titles.values():
            each.setFixedWidth(min(widest, scaled(_WIDEST_HEADING)) + _LABEL_GAP + 2)
        # Level with the first control.
        height = first.sizeHint().height()
        if not 0 < height <= scaled(_TALLEST_HEADING):
            height = title.fontMetrics().height() + scaled(10)
        title.setFixedHeight(max(height, title.heightForWidth(title.width())))
        controls.lines.least_width = scaled(_NARROWEST_CONTROLS)
        self._form.addRow(title, controls)

    def _level_with(self, labelled: Labelled, heading: str) -> None:
        """Lines a row's heading and controls up with a control that is under a label."""
        lines = self._rows[heading].lines
        lines.by_feet = True
        if heading and lines.count() < 2:
            height = labelled.sizeHint().height()
            self._titles[heading].setContentsMargins(0, height - labelled.controls[-1].sizeHint().height(), 0, 0)
            self._titles[heading].setFixedHeight(height)


def _fills_a_line(widget: QWidget) -> bool:
    """Says whether it is a paragraph, or a plain holder of other widgets."""
    return widget.wordWrap() if isinstance(widget, QLabel) else type(widget) in (QWidget, WrappingRow)
