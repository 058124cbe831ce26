"""The rows of the finder's form: one for the goal, and one for each requirement."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from designer.core.fields import Whole
from designer.core.notation import Notation
from designer.core.numbers import Number, Value, exact, ratio
from designer.core.odds import FARTHEST
from designer.core.search import Quantity
from designer.core.stats import LESS, MORE
from designer.finder.question import Goal, Requirement
from designer.gui.widgets.buttons import button
from designer.gui.widgets.inputs import combo_box, set_options
from designer.gui.widgets.layouts import as_widget, row
from designer.gui.widgets.number_box import NumberBox
from designer.gui.widgets.text import describe, label
from designer.gui.widgets.theme import scaled

_LARGEST_LIMIT = 10**9
_WIDEST_SUBJECT = 220
_LIMIT_WIDTH = 102


def picker(
    name: str, accessible: str, options: Mapping[str, str], picked: str, chosen: Callable[[str], None]
) -> QComboBox:
    box = combo_box()
    describe(box, name, accessible)
    box.setAccessibleDescription(accessible)  # On Linux, Qt gives a drop-down list's value in place of its name.
    set_options(box, options)
    box.setCurrentIndex(max(box.findData(picked), 0))
    box.currentIndexChanged.connect(lambda: chosen(box.currentData()))
    return box


def _number_box(value: Number, unit: str, notation: Notation, chosen: Callable[[Number], None]) -> NumberBox:
    """Typed in the units shown, and reported in the game's own."""
    unit, factor = ("%", 100) if unit == "%" else notation.conversion(unit)
    box = NumberBox()
    box.setDecimals(3)
    box.setRange(-_LARGEST_LIMIT, _LARGEST_LIMIT)
    box.setSingleStep({"$": 50, "%": 5}.get(unit, 1))
    box.set_unit(unit)
    box.setValue(float(value * factor))
    box.setFixedWidth(box.fontMetrics().horizontalAdvance("0") * 8 + scaled(26))
    box.valueChanged.connect(lambda typed: chosen(ratio(exact(typed), factor)))
    return box


def whole_box(name: str, field: Whole, value: int, chosen: Callable[[int], None]) -> NumberBox:
    box = _number_box(value, "", Notation(), lambda number: chosen(int(number)))
    box.setDecimals(0)
    box.setRange(float(field.least), float(field.most))
    describe(box, name, field.label, field.help)
    return box


class QuantityRow(QWidget):
    """A quantity and a sense. The distance of odds is typed in `unit`."""

    changed = Signal()

    def __init__(self, quantity: Quantity, sense: int, unit: str, notation: Notation) -> None:
        super().__init__()
        self.quantity = quantity
        self.sense = sense
        self._unit = unit
        self._notation = notation

    def _sense_picker(self, name: str, accessible: str, words: Mapping[int, str]) -> QComboBox:
        options = {str(sense): word for sense, word in words.items()}
        return picker(name, accessible, options, str(self.sense), self._set_sense)

    def _distance_boxes(self, name: str) -> list[NumberBox]:
        """One for odds, and none for any other quantity."""
        if self.quantity.distance is None:
            return []
        box = _number_box(self.quantity.distance, self._unit, self._notation, self._set_distance)
        box.setRange(0, FARTHEST)
        describe(box, name, f"{self.quantity.stat.label}: distance")
        return [box]

    def _set_sense(self, sense: str) -> None:
        self.sense = int(sense)
        self.changed.emit()

    def _set_distance(self, distance: Number) -> None:
        self.quantity = self.quantity.at(distance)
        self.changed.emit()


class GoalRow(QuantityRow):
    """Most or least of a quantity, which `goals` picks."""

    def __init__(self, goal: Goal, goals: QComboBox, unit: str, notation: Notation) -> None:
        super().__init__(goal.quantity, goal.sense, unit, notation)
        senses = self._sense_picker("find-sense", "Most or least", {MORE: "Most", LESS: "Least"})
        goals.setMinimumWidth(scaled(90))
        self.setLayout(row(senses, goals, *self._distance_boxes("find-goal-distance"), None))


class RequirementRow(QuantityRow):
    """At most or at least a limit. The object names of its controls begin with `name`."""

    def __init__(
        self, name: str, requirement: Requirement, remove: Callable[[], None], unit: str, notation: Notation
    ) -> None:
        quantity, sense, limit = requirement
        super().__init__(quantity, sense, unit, notation)
        self.limit = limit
        stat = quantity.stat
        title = label(f"{stat.label} at" if quantity.needs_distance else stat.label, wrap=True)
        title.setMinimumWidth(1)
        distance = self._distance_boxes(f"{name}-distance")
        senses = self._sense_picker(
            f"{name}-sense", f"{stat.label}: at most or at least", {LESS: "at most", MORE: "at least"}
        )
        value: QWidget
        if isinstance(limit, str):
            value = picker(name, f"{stat.label}: limit", stat.words, limit, self._set_limit)
        else:
            value = _number_box(limit or 0, stat.unit, notation, self._set_limit)
            describe(value, name, f"{stat.label}: limit")
        value.setFixedWidth(max(value.sizeHint().width() if isinstance(limit, str) else 0, scaled(_LIMIT_WIDTH)))
        remover = button(f"{name}-remove", "✕", remove)
        remover.setAccessibleName(f"Remove the limit on {stat.label}")
        subject = as_widget(row((title, 1), *distance, spacing=4))
        subject.setMaximumWidth(scaled(_WIDEST_SUBJECT))
        self.setLayout(row((subject, 100), senses, value, remover, None, spacing=4))

    def _set_limit(self, limit: Value) -> None:
        self.limit = limit
        self.changed.emit()
