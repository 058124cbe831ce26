"""What a screen reader is given: Qt's accessibility tree of the whole window, on every tab, in each game."""

from collections import Counter

import pytest
from PySide6.QtGui import QAccessible
from window_driver import settle

from designer.systems import NAMES

Role, Text = QAccessible.Role, QAccessible.Text
CONTROLS = {
    Role.Button,
    Role.ButtonMenu,
    Role.ButtonDropDown,
    Role.CheckBox,
    Role.RadioButton,
    Role.ComboBox,
    Role.SpinBox,
    Role.EditableText,
    Role.Slider,
    Role.Table,
    Role.Tree,
    Role.List,
    Role.PageTabList,
}


def controls(node):
    """Those in sight. What lies inside one, such as a list's rows, is part of it."""
    if node is None or node.state().invisible:
        return
    if node.role() in CONTROLS:
        yield node
        return
    for place in range(node.childCount()):
        yield from controls(node.child(place))


def label(node):
    """Qt names a tab bar, and on Linux a drop-down list, after what is picked in it."""
    if node.role() in (Role.ComboBox, Role.PageTabList):
        return node.object().accessibleName()
    return node.text(Text.Name).strip()


def faults_in(widget):
    found = list(controls(QAccessible.queryAccessibleInterface(widget)))
    assert len(found) > 1
    for node in found:
        if not label(node):
            yield f"no label: {type(node.object()).__name__} {node.object().objectName()}"
        if node.role() == Role.Table:
            yield from table_faults(node)
    for name, count in Counter(map(label, found)).items():
        if name and count > 1:
            yield f"{count} controls are called {name}"
    # With no screen reader running, Qt does not tell a table's interface that its rows have changed.
    for table in [node for node in found if node.role() == Role.Table]:
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(table))


def table_faults(node):
    """Qt gives a cell the headings of its row and column, which it takes from the model."""
    nodes = [node.child(place) for place in range(node.childCount())]
    if any(each.role() == Role.Cell for each in nodes):
        for role in (Role.ColumnHeader, Role.RowHeader):
            headings = [each.text(Text.Name) for each in nodes if each.role() == role]
            if not headings or not all(heading.strip() and not heading.isdigit() for heading in headings):
                yield f"{label(node)} has {role.name}s {headings}"


@pytest.mark.parametrize("system", NAMES)
def test_each_control_has_a_label_of_its_own_and_each_cell_its_headings(app, system):
    app.show_preset(system)
    app.session.notices.post("one", "The first notice.")
    app.session.notices.post("two", "The second notice.")
    faults = set()
    for _ in app.each_page():
        faults.update(faults_in(app.window))
    assert not faults, "; ".join(sorted(faults))


@pytest.mark.parametrize("action", ["export", "find", "house-rules", "playing"])
def test_so_too_in_the_dialogs(app, action):
    app.act(action)
    faults = sorted(faults_in(app.dialog()))
    assert not faults, "; ".join(faults)


def test_each_notice_and_toast_is_announced_once_as_it_appears(app, monkeypatch):
    spoken = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: spoken.append(event.message()))
    notices = app.session.notices
    notices.post("one", "The disk is full.")
    notices.post("two", "A file is damaged.")
    notices.tell("Copied.")
    notices.withdraw("one")
    settle()
    assert spoken == ["The disk is full.", "A file is damaged.", "Copied."]
