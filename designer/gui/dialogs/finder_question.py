"""The finder's question, as controls."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QMenu, QWidget

from designer.core.down import ATTACKS, DOWN
from designer.core.fields import Field, Whole
from designer.core.game import SHOOTER, SHOT, TARGET, Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.options import Option
from designer.core.search import LockedPart, Search
from designer.core.stats import MORE
from designer.export.sections import situation_lines
from designer.finder.question import Goal, Question, Requirement
from designer.gui.dialogs.finder_rows import GoalRow, RequirementRow, picker, whole_box
from designer.gui.widgets.buttons import Button, button, menu_button, submenu
from designer.gui.widgets.flow import FlowForm
from designer.gui.widgets.focus import keeping_focus
from designer.gui.widgets.layouts import as_widget, column, discard, outline_tick_boxes, row
from designer.gui.widgets.text import describe, label, label_for
from designer.gui.widgets.theme import SMALL, heading_font, scaled


class QuestionForm(QWidget):
    """Shows and edits `question`. The weapon at the `start` gives a new requirement its first limit."""

    changed = Signal()

    def __init__(self, search: Search, start: Evaluation, distance: Number, notation: Notation) -> None:
        super().__init__()
        self.question: Question
        self._search = search
        self._start = start
        self._distance = distance
        self._notation = notation
        self._names = {
            key: f"{quantity.stat.label} at…" if quantity.needs_distance else quantity.stat.label
            for key, quantity in search.quantities.items()
        }
        self._body = QWidget()
        self._layout = column(self._body)
        self._layout.setContentsMargins(0, 0, 6, 0)
        self.setLayout(self._layout)

    def requirement_on(self, key: str) -> Requirement:
        """No worse than the weapon is now."""
        quantity = self._search.quantities[key].at(self._distance)
        value = quantity.of(self._search.game, self._start.sheet)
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
        modes = {"": "Its slowest"} | {option.id: option.name for option in search.modes.options}
        mode = picker("find-mode", "Fire mode", modes, search.modes.of(situation) or "", self._set_mode)
        body = column(
            _heading("Goal"),
            self._goal_row(),
            row(label_for(mode, "Fire mode"), mode, *self._attacks_controls(), None),
            _heading("Limits"),
            *map(self._requirement_row, range(len(question.requirements))),
            row(menu_button("find-require", "Add a limit", self._fill_requirements), None),
            _small(self._judged_for()),
            _heading("Keep or change"),
            _flow([*map(self._keep_box, search.keepable), *map(self._vary_box, search.extra_parts)]),
        )
        if search.parts:
            locked = search.locked_parts(question.design.choices)
            body.addWidget(_heading("Modifications"))
            body.addWidget(_small("Click once for “must have”, and again for “must not have”."))
            body.addWidget(_flow(self._part_button(part, locked.get(part.id)) for part in search.parts))
            for part in search.parts:
                if part.id in locked:
                    body.addWidget(_small(f"{part.name} {locked[part.id].reason}."))
        for key in sorted(question.vary):
            body.addWidget(_heading(search.game.form.fields[key].label))
            body.addWidget(_flow(self._part_button(part, None) for part in search.extra_parts[key]))
        body.addStretch(1)
        return as_widget(body)

    def _judged_for(self) -> str:
        game = self._search.game
        _, situation = self.question.as_judged().with_defaults(game)
        lines = [f"{role}: {game.describe(role, situation, self._notation)}" for role in (SHOOTER, TARGET)]
        fields = [field for field in game.situation if field.group == SHOT and field.key != ATTACKS]
        judged = self._start._replace(sheet=self._start.sheet._replace(situation=situation))
        lines += situation_lines(judged, fields, self._notation)
        return "\n".join([*lines, "Change these in the main window."])

    def _attacks_controls(self) -> list[QWidget]:
        """Only while the question is about the chance to drop the target, which is all that they affect."""
        field = self._search.game.situation.fields.get(ATTACKS)
        asks_down = any(each.stat.key == DOWN for each in self.question.quantities(self._search))
        if not asks_down or not isinstance(field, Whole):
            return []
        _, situation = self.question.with_defaults(self._search.game)
        box = whole_box("find-attacks", field, field.of(situation) or 1, partial(self._set_situation, ATTACKS))
        return [label_for(box, field.label), box]

    def _change(self, question: Question) -> None:
        self.question = question
        self.changed.emit()

    def _set_mode(self, mode: str) -> None:
        self._set_situation(self._search.modes.key, mode or None)

    def _set_situation(self, key: str, value: object) -> None:
        self._change(self.question._replace(situation={**self.question.situation, key: value}))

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

    def _keep_box(self, field: Field) -> QCheckBox:
        def toggle() -> None:
            self._change(self.question._replace(keep=self.question.keep ^ {field.key}))

        text = f"Keep the {field.label.lower()}"
        return _tick_box(f"find-keep-{field.key}", text, field.key in self.question.keep, toggle)

    def _vary_box(self, key: str) -> QCheckBox:
        def toggle() -> None:
            question, ids = self.question, {part.id for part in self._search.extra_parts[key]}
            insist, forbid = question.insist - ids, question.forbid - ids
            self.ask(question._replace(vary=question.vary ^ {key}, insist=insist, forbid=forbid))

        text = f"Try other {self._search.game.form.fields[key].label.lower()} too"
        return _tick_box(f"find-vary-{key}", text, key in self.question.vary, toggle)

    def _part_button(self, part: Option, lock: LockedPart | None) -> Button:
        """Each click takes it from allowed to insisted on, to forbidden, and back, unless it is locked."""

        def show() -> None:
            insisted = lock.fitted if lock else part.id in self.question.insist
            forbidden = not lock.fitted if lock else part.id in self.question.forbid
            shown.setChecked(insisted)
            shown.set_struck(forbidden)
            state = "must have" if insisted else "must not have" if forbidden else "may have"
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


def _heading(text: str) -> QLabel:
    heading = label(text, muted=True)
    heading.setFont(heading_font())
    heading.setContentsMargins(0, 6, 0, 0)
    return heading


def _small(text: str) -> QLabel:
    return label(text, muted=True, wrap=True, scale=SMALL)


def _tick_box(name: str, text: str, ticked: bool, toggle: Callable[[], None]) -> QCheckBox:
    box = QCheckBox(text)
    outline_tick_boxes(box)
    describe(box, name, text)
    box.setMinimumWidth(box.sizeHint().width() + scaled(10))  # Or its text seems to belong to the next box.
    box.setChecked(ticked)
    box.clicked.connect(lambda: toggle())
    return box


def _flow(buttons: Iterable[QWidget]) -> FlowForm:
    flow = FlowForm()
    for each in buttons:
        flow.add("", (each,))
    return flow
