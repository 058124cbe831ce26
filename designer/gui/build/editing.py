"""Turns what is done on the builder's form into edits of the current weapon."""

from collections.abc import Iterator
from contextlib import contextmanager

from designer.core.design import Design
from designer.core.fields import Choices
from designer.gui.state.session import Session
from designer.storage.design_file import DESCRIPTION, NAME, NOTES, TAGS

_UNDO_NAMES = {NAME.key: "Rename", TAGS.key: TAGS.label, DESCRIPTION.key: DESCRIPTION.label, NOTES.key: NOTES.label}


class FormEdits:
    """The form's edits. `busy` is true during one, when a change of weapon is only a preset becoming a copy."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_step: tuple[int, Design] | None = None
        self.busy = False

    def choose(self, changes: Choices, merge: bool) -> None:
        session, before = self._session, self._session.design
        with self._editing():
            session.choose(changes, merge)
        self._last_step = None if session.design == before else (session.history.index(), session.design)

    def retract(self) -> None:
        """Takes the last choice out of the undo history, and the copy of a preset that it may have made."""
        history = self._session.history
        if self._last_step != (history.index(), self._session.design):
            return
        self._last_step = None
        with self._editing():
            history.undo()
        if self._session.current.preset:
            self._session.notices.tell("")  # No copy has been made after all.
        # The stack deletes an obsolete command instead of redoing it.
        history.command(history.index()).setObsolete(True)
        history.redo()

    def describe(self, changes: Choices, merge: bool) -> None:
        """A change to the name, tags, description or notes."""
        (key,), design = changes, self._session.design
        edited = design._replace(
            name=NAME.checked(changes.get(NAME.key, design.name)),
            tags=TAGS.checked(changes.get(TAGS.key, design.tags)),
            description=DESCRIPTION.checked(changes.get(DESCRIPTION.key, design.description)),
            notes=NOTES.checked(changes.get(NOTES.key, design.notes)),
        )
        with self._editing():
            self._session.edit(edited, _UNDO_NAMES[key], key)

    @contextmanager
    def _editing(self) -> Iterator[None]:
        self.busy = True
        try:
            yield
        finally:
            self.busy = False
