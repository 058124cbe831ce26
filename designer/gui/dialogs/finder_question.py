"""The finder's question, as controls."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.options import Option
from designer.core.search import LockedPart, Search
from designer.core.stats import MORE
from designer.export.sections import situation_lines
from designer.finder.question import Goal, Question, Requirement
from designer.gui.dialogs.finder_rows import GoalRow, RequirementRow, picker
from designer.gui.widgets.buttons import Button, button, menu_button, submenu
from designer.gui.widgets.flow import FlowForm
from designer.gui.widgets.focus import keeping_focus
from designer.gui.widgets.layouts import as_widget, column, discard, row
from designer.gui.widgets.text import label
from designer.gui.widgets.theme import SMALL


class QuestionForm(QWidget):
    """Shows and edits `question`. The weapon at the `start` gives a new requirement its first limit."""

    changed = Signal()

    def __init__(self, search: Search, start: Evaluation, distance: Number, notation: Notation) -> None:
        super().__init__()
        self.question: Question
        self._search = search
        self._sheet = start.sheet
        self._distance = distance
        self._notation = notation
        self._names = {
            key: f"{quantity.stat.label} at…" if quantity.needs_distance else quantity.stat.label
            for key, quantity in search.quantities.items()
        }
        lines = situation_lines(start, list(search.game.situation), notation)
        self._judged_for = f"As set in the main window. {'. '.join(lines)}."
        self._body = QWidget()
        self._layout = column(self._body)
        self.setLayout(self._layout)

    def requirement_on(self, key: str) -> Requirement:
        """No worse than the weapon is now."""
        quantity = self._search.quantities[key].at(self._distance)
        value = quantity.of(self._search.game, self._sheet)
        limit = next(iter(quantity.stat.words), 0) if value is None else value
        return Requirement(quantity, quantity.stat.better or MORE, limit)

    def require(self, key: str) -> None:
        self.ask(self.question._replace(requirements=(*self.question.requirements, self.requirement_on(key))))

    def ask(self, question: Question) -> None:
        """Shows a whole new question."""
        self.question = question
        with keeping_focus(self):
            discard(self._body)
            self._body = self._new_body()
            self._layout.addWidget(self._body)
        self.changed.emit()

    def _new_body(self) -> QWidget:
        search, question = self._search, self.question
        _, situation = question.with_defaults(search.game)
        modes = {"": "Whichever is its slowest"} | {option.id: option.name for option in search.modes.options}
        mode = picker("find-mode", "Fire mode", modes, search.modes.of(situation) or "", self._set_mode)
        body = column(
            label("Find the build with the", bold=True),
            self._goal_row(),
            row(label("Fire mode", muted=True), mode, None),
            label("That has", bold=True),
            *map(self._requirement_row, range(len(question.requirements))),
            row(menu_button("find-require", "Add a requirement", self._fill_requirements), None),
            label(self._judged_for, muted=True, wrap=True, scale=SMALL),
            label("Leave as it is", bold=True),
            _flow(self._keep_button(field.key, field.label) for field in search.keepable),
        )
        if search.parts:
            locked = search.locked_parts(question.design.choices)
            body.addWidget(label("Modifications: click to insist, again to forbid", bold=True))
            body.addWidget(_flow(self._part_button(part, locked.get(part.id)) for part in search.parts))
            for part in search.parts:
                if part.id in locked:
                    body.addWidget(label(f"{part.name} {locked[part.id].reason}.", muted=True, wrap=True, scale=SMALL))
        body.addStretch(1)
        return as_widget(body)

    def _change(self, question: Question) -> None:
        self.question = question
        self.changed.emit()

    def _set_mode(self, mode: str) -> None:
        situation = {**self.question.situation, self._search.modes.key: mode or None}
        self._change(self.question._replace(situation=situation))

    def _set_goal(self, key: str) -> None:
        quantity = self._search.quantities[key].at(self._distance)
        self.ask(self.question._replace(goal=Goal(quantity, quantity.stat.better or MORE)))

    def _goal_row(self) -> GoalRow:
        goal = self.question.goal
        goals = picker("find-goal", "Goal", self._names, goal.quantity._replace(distance=None).key, self._set_goal)
        shown = GoalRow(goal, goals, self._search.game.axis.unit, self._notation)
        shown.changed.connect(lambda: self._change(self.question._replace(goal=Goal(shown.quantity, shown.sense))))
        return shown

    def _requirement_row(self, place: int) -> RequirementRow:
        def replaced_by(*requirements: Requirement) -> Question:
            held = self.question.requirements
            return self.question._replace(requirements=(*held[:place], *requirements, *held[place + 1 :]))

        def remove() -> None:
            self.ask(replaced_by())

        def amend() -> None:
            self._change(replaced_by(Requirement(shown.quantity, shown.sense, shown.limit)))

        name, unit = f"find-require-{place + 1}", self._search.game.axis.unit
        shown = RequirementRow(name, self.question.requirements[place], remove, unit, self._notation)
        shown.changed.connect(amend)
        return shown

    def _fill_requirements(self, menu: QMenu) -> None:
        usual = self._search.default_requirements
        for key in usual:
            menu.addAction(self._names[key], partial(self.require, key))
        more = submenu(menu, "More")
        for key, name in self._names.items():
            if key not in usual:
                more.addAction(name, partial(self.require, key))

    def _keep_button(self, key: str, name: str) -> Button:
        def toggle() -> None:
            self._change(self.question._replace(keep=self.question.keep ^ {key}))

        keep = button(f"find-keep-{key}", name, toggle)
        keep.setCheckable(True)
        keep.setChecked(key in self.question.keep)
        return keep

    def _part_button(self, part: Option, lock: LockedPart | None) -> Button:
        """Each click takes it from allowed to insisted on, to forbidden, and back, unless it is locked."""

        def show() -> None:
            insisted = lock.fitted if lock else part.id in self.question.insist
            forbidden = not lock.fitted if lock else part.id in self.question.forbid
            shown.setChecked(insisted)
            shown.set_struck(forbidden)
            state = "insisted on" if insisted else "forbidden" if forbidden else "allowed"
            shown.setAccessibleName(f"{part.name}: {state}")

        def cycle() -> None:
            insist, forbid = self.question.insist, self.question.forbid
            if part.id in insist:
                insist, forbid = insist - {part.id}, forbid | {part.id}
            elif part.id in forbid:
                forbid -= {part.id}
            else:
                insist |= {part.id}
            if not lock:
                self._change(self.question._replace(insist=insist, forbid=forbid))
            show()

        shown = button(f"find-part-{part.id}", part.name, cycle, part.help)
        shown.setCheckable(True)
        show()
        return shown


def _flow(buttons: Iterable[Button]) -> FlowForm:
    flow = FlowForm()
    for each in buttons:
        flow.add("", (each,))
    return flow
