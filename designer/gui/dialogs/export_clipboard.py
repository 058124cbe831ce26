"""Exports of the window's weapons, and copying one without the dialog."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from designer.core.design import Design
from designer.core.notation import counted
from designer.export.export import Export
from designer.export.formats import FORMATS, Format
from designer.export.options import Options
from designer.export.output import render_text
from designer.gui.state.session import Session
from designer.gui.widgets.progress import run_with_progress


def export_of(session: Session, designs: Sequence[Design], format: Format, options: Options) -> Export:
    """For the window's shooter and target. Other programs do not take the window's "−" for a minus."""
    options = options._replace(notation=options.notation._replace(minus="-"))
    return Export(format, options, [design.name for design in designs], map(session.evaluate, designs))


def copy_as(session: Session, designs: Sequence[Design], parent: QWidget, format_id: str) -> None:
    """Puts a compact Player copy on the clipboard."""
    export = export_of(session, designs, FORMATS[format_id], Options(notation=session.preferences.notation))
    with session.notices.reporting():
        text = run_with_progress(parent, "Copying…", render_text(export))
        if text is not None:
            QGuiApplication.clipboard().setText(text)
            copied = designs[0].name if len(designs) == 1 else counted(len(designs), "weapon")
            session.notices.tell(f"Copied {copied}.")
