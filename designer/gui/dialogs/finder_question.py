"""The finder's question, as controls."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Number, exact, ratio
from designer.core.odds import FARTHEST
from designer.core.search import Measure, Search
from designer.core.stats import LESS, MORE
from designer.export.sections import situation_lines
from designer.finder.question import Goal, Question, Requirement
from designer.gui.widgets.boxes import boxed, column, discard, row
from designer.gui.widgets.chip import Chip, button, menu_button, submenu
from designer.gui.widgets.inputs import DecimalBox, combo_box, offer
from designer.gui.widgets.rows import Rows
from designer.gui.widgets.text import describe, label
from designer.gui.widgets.theme import SMALL

_LARGEST_LIMIT = 10**9


def _picker(
    name: str, accessible: str, options: dict[str, str], picked: str, chosen: Callable[[str], None]
) -> QComboBox:
    box = combo_box()
    describe(box, name, accessible)
    offer(box, options)
    box.setCurrentIndex(max(box.findData(picked), 0))
    box.currentIndexChanged.connect(lambda: chosen(box.currentData()))
    return box


def _number(
    name: str,
    accessible: str,
    value: Number,
    unit: str,
    notation: Notation,
    chosen: Callable[[Number], None],
    least: int = -_LARGEST_LIMIT,
    most: int = _LARGEST_LIMIT,
) -> DecimalBox:
    """Typed in the units shown, and heard in the game's own."""
    unit, factor = ("%", 100) if unit == "%" else notation.conversion(unit)
    box = DecimalBox()
    describe(box, name, accessible)
    box.setDecimals(3)
    box.setRange(least, most)
    box.setSingleStep({"$": 50, "%": 5}.get(unit, 1))
    box.setPrefix("$" if unit == "$" else "")
    box.setSuffix("" if unit in ("", "$", "dots") else f" {unit}")
    box.setValue(float(value * factor))
    box.setFixedWidth(box.fontMetrics().horizontalAdvance("0") * 8 + 26)
    box.valueChanged.connect(lambda typed: chosen(ratio(exact(typed), factor)))
    return box


class QuestionForm(QWidget):
    """The weapon at the `start` gives a new requirement its first limit."""

    changed = Signal()

    def __init__(self, search: Search, start: Evaluation, distance: Number, notation: Notation) -> None:
        super().__init__()
        self._search, self._sheet, self._distance, self._notation = search, start.sheet, distance, notation
        self._names = {key: each.stat.label + " at…" * each.needs_distance for key, each in search.measures.items()}
        lines = situation_lines(start, list(search.game.situation), notation)
        self._judged_for = f"As set in the main window. {'. '.join(lines)}."
        self._body = QWidget()
        self._layout = column(self._body)
        self.setLayout(self._layout)
        self.question: Question

    def requirement_on(self, key: str) -> Requirement:
        """No worse than the weapon is now."""
        measure = self._search.measures[key].at(self._distance)
        value = measure.of(self._search.game, self._sheet)
        limit = next(iter(measure.stat.words), 0) if value is None else value
        return Requirement(measure, measure.stat.better or MORE, limit)

    def ask(self, question: Question) -> None:
        """Shows a whole new question."""
        self.question, search = question, self._search
        focused = self.focusWidget()
        name = focused.objectName() if focused else ""
        discard(self._body)
        modes = {"": "Whichever is its slowest"} | {option.id: option.name for option in search.modes.options}
        mode = _picker("find-mode", "Fire mode", modes, question.situation[search.modes.key] or "", self._set_mode)
        adder = menu_button("find-require", "Add a requirement", self._fill_requirements)
        self._body = boxed(
            column(
                label("Find the build with the", bold=True),
                self._goal_row(),
                row(label("Fire mode", muted=True), mode, None),
                label("That has", bold=True),
                *(self._requirement_row(place, each) for place, each in enumerate(question.requirements)),
                row(adder, None),
                label(self._judged_for, muted=True, wrap=True, scale=SMALL),
                label("Leave as it is", bold=True),
                self._chips([self._keep_chip(field.key, field.label) for field in search.keepable]),
                *([label("Modifications: click to insist, again to forbid", bold=True)] if search.parts else []),
                self._chips([self._part_chip(part.id, part.name, part.help) for part in search.parts]),
                None,
            )
        )
        self._layout.addWidget(self._body)
        if name and (again := self._body.findChild(QWidget, name)):
            again.setFocus()
        self.changed.emit()

    def _change(self, question: Question) -> None:
        self.question = question
        self.changed.emit()

    def _set_mode(self, mode: str) -> None:
        self._change(
            self.question._replace(situation={**self.question.situation, self._search.modes.key: mode or None})
        )

    def _distance_box(self, name: str, measure: Measure, chosen: Callable[[Measure], None]) -> list[QWidget]:
        if measure.distance is None:
            return []
        unit = self._search.game.axis.unit
        return [
            _number(
                name, "Distance", measure.distance, unit, self._notation, lambda at: chosen(measure.at(at)), 0, FARTHEST
            )
        ]

    def _goal_row(self) -> QWidget:
        measure, sense = self.question.goal

        def aim(**changes: Any) -> None:
            self._change(self.question._replace(goal=self.question.goal._replace(**changes)))

        def aim_at(key: str) -> None:
            picked = self._search.measures[key].at(self._distance)
            self.ask(self.question._replace(goal=Goal(picked, picked.stat.better or MORE)))

        senses = {str(MORE): "most", str(LESS): "least"}
        return boxed(
            row(
                _picker("find-sense", "Most or least", senses, str(sense), lambda each: aim(sense=int(each))),
                _picker("find-goal", "Goal", self._names, measure._replace(distance=None).key, aim_at),
                *self._distance_box("find-goal-distance", measure, lambda at: aim(measure=at)),
                None,
            )
        )

    def _requirement_row(self, place: int, requirement: Requirement) -> QWidget:
        measure, sense, limit = requirement
        stat, name = measure.stat, f"find-require-{place + 1}"

        def amend(**changes: Any) -> None:
            held = self.question.requirements
            self._change(
                self.question._replace(
                    requirements=(*held[:place], held[place]._replace(**changes), *held[place + 1 :])
                )
            )

        def remove() -> None:
            held = self.question.requirements
            self.ask(self.question._replace(requirements=held[:place] + held[place + 1 :]))

        value: QWidget
        if isinstance(limit, str):
            value = _picker(name, stat.label, dict(stat.words), limit, lambda word: amend(limit=word))
        else:
            value = _number(name, stat.label, limit or 0, stat.unit, self._notation, lambda number: amend(limit=number))
        senses = {str(LESS): "at most", str(MORE): "at least"}
        title = label(stat.label + " at" * measure.needs_distance)
        title.setMinimumWidth(1)
        remover = button(f"{name}-remove", "✕", remove)
        remover.setAccessibleName(f"Remove the requirement on {stat.label}")
        return boxed(
            row(
                (title, 1),
                *self._distance_box(f"{name}-distance", measure, lambda at: amend(measure=at)),
                _picker(
                    f"{name}-sense", "At most or at least", senses, str(sense), lambda each: amend(sense=int(each))
                ),
                value,
                remover,
                spacing=4,
            )
        )

    def _fill_requirements(self, menu: QMenu) -> None:
        usual = self._search.default_requirements
        for key in usual:
            menu.addAction(self._names[key], partial(self.require, key))
        more = submenu(menu, "More")
        for key in (key for key in self._names if key not in usual):
            more.addAction(self._names[key], partial(self.require, key))

    def require(self, key: str) -> None:
        self.ask(self.question._replace(requirements=(*self.question.requirements, self.requirement_on(key))))

    def _chips(self, chips: list[Chip]) -> Rows:
        rows = Rows()
        for chip in chips:
            rows.add("", (chip,))
        return rows

    def _keep_chip(self, key: str, name: str) -> Chip:
        chip = button(
            f"find-keep-{key}", name, lambda: self._change(self.question._replace(keep=self.question.keep ^ {key}))
        )
        chip.setCheckable(True)
        chip.setChecked(key in self.question.keep)
        return chip

    def _part_chip(self, part: str, name: str, help: str) -> Chip:
        def show() -> None:
            insisted, forbidden = part in self.question.insist, part in self.question.forbid
            chip.setChecked(insisted)
            chip.set_struck(forbidden)
            chip.setAccessibleName(f"{name}: {'insisted on' if insisted else 'forbidden' if forbidden else 'allowed'}")

        def cycle() -> None:
            insist, forbid = self.question.insist, self.question.forbid
            if part in forbid:
                forbid -= {part}
            else:
                insist, forbid = insist ^ {part}, forbid | (insist & {part})
            self._change(self.question._replace(insist=insist, forbid=forbid))
            show()

        chip = button(f"find-part-{part}", name, cycle, help)
        chip.setCheckable(True)
        show()
        return chip
