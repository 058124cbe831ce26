"""The export dialog: every format, with a live preview."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.fields import Choices
from designer.core.game import Evaluation
from designer.core.notation import counted
from designer.core.numbers import plain
from designer.export.batch import Progress as Reporter
from designer.export.discord import BETWEEN_MESSAGES
from designer.export.formats import FORMATS, Format
from designer.export.options import Options
from designer.export.output import render_text
from designer.gui.dialogs.export_choices import ARMOURY, SELECTION, SEPARATE, export_form, options_for
from designer.gui.dialogs.export_preview import Preview
from designer.gui.dialogs.frame import Dialog
from designer.gui.forms.editors import Listener
from designer.gui.forms.view import FormView
from designer.gui.widgets.boxes import boxed, column, row
from designer.gui.widgets.chip import button
from designer.gui.widgets.files import ask_where_to_save
from designer.gui.widgets.progress import Progress
from designer.gui.widgets.text import label
from designer.storage.folders import belongs_to
from designer.storage.names import file_stem

if TYPE_CHECKING:
    from designer.gui.window import Window

_MOST_PREVIEWED = 20


def dialog(window: "Window", format_id: str = "") -> Dialog:
    return ExportDialog(window, format_id)


class ExportDialog(Dialog):
    def __init__(self, window: "Window", format_id: str) -> None:
        super().__init__(window, "export-dialog", "Export", 1080, 660)
        self._session = session = window.session
        session.read_all()
        self._selected = window.weapons.designs()
        self._held = sorted(
            (entry.design for entry in session.weapons if entry.design), key=lambda each: each.name.casefold()
        )
        form = export_form(session.game, len(self._selected), len(self._held))
        self.values = form.defaults
        with suppress(InvalidInput):
            self.values, _ = form.usable(form.read(session.preferences.settings.get("export", {})))
        self.values = {**self.values, "format": format_id or self.values["format"]}
        self._next_message = 0
        self._form = FormView(form, Listener(self._choose, prefix="export-"))
        self._browse = button("export-browse", "Choose a template…", self._ask_for_template)
        self._how, self.status = label(muted=True, wrap=True), label(bold=True, wrap=True)
        self.status.setObjectName("export-status")
        self.preview = Preview()
        self._copy = button("export-copy", "Copy", self.copy, primary=True)
        self._print = button("export-print", "Print…", self._ask_to_print, primary=True)
        self._save = button("export-save", "Save…", self._ask_to_save)
        side = boxed(column(self._form, row(self._browse, None), self._how, None, self.status, spacing=10))
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 48)
        buttons = row(None, button("export-close", "Close", self.reject), self._save, self._print, self._copy)
        self.setLayout(column((row(side, (self.preview, 1), spacing=12), 1), buttons, margin=10))
        self._refresh()
        (self._print if self._copy.isHidden() else self._copy).setFocus()

    @property
    def format(self) -> Format:
        return FORMATS[self.values["format"]]

    @property
    def _options(self) -> Options:
        return options_for(self.values, self._session.preferences.notation)

    @property
    def _designs(self) -> list[Design]:
        return {SELECTION: self._selected, ARMOURY: self._held}.get(self.values["scope"], [self._session.design])

    def _weapons(self, most: int | None = None) -> Iterator[Evaluation]:
        return map(self._session.evaluate, self._designs[:most])

    def _choose(self, changes: Choices, typed: bool = False) -> None:
        self.values = {**self.values, **changes}
        kept = {key: value for key, value in self.values.items() if key != "scope"}
        self._session.preferences.settings.set("export", plain(kept))
        self._refresh()

    def _refresh(self) -> None:
        chosen, count = self.format, len(self._designs)
        self._form.show_values(self.values)
        self._how.setText(chosen.how)
        self._browse.setVisible("template" in chosen.options)
        self._print.setVisible("paper" in chosen.options)
        self._copy.setHidden("paper" in chosen.options or chosen.needs_folder(count))
        self._next_message = 0
        self._copy.set_title("Copy")
        most = min(_MOST_PREVIEWED, count, (chosen.most or count) if chosen.is_text else count)
        self.status.setText(f"The preview has the first {most} of {count:,}." if most < count else "")
        usable = self.preview.show_export(chosen, list(self._weapons(most)), self._options)
        for each in (self._copy, self._print, self._save):
            each.setEnabled(usable)

    def _run(self, doing: str, work: Callable[[Reporter], str]) -> None:
        """With progress and Cancel if it takes a while. `work` returns what to tell the user."""
        self.status.setText("Cancelled; nothing was changed.")
        with Progress(self, doing) as progress:
            try:
                self.status.setText(work(progress.report_count))
            except InvalidInput as invalid:
                self.status.setText(str(invalid))

    def copy(self) -> None:
        self._run("Copying…", self._copy_text if self.format.is_text else self._copy_picture)

    def _copy_text(self, report: Reporter) -> str:
        text = render_text(self.format, self._weapons(), self._options, report, len(self._designs))
        parts = text.split(BETWEEN_MESSAGES) if self.format.id == "discord" else [text]
        place, self._next_message = self._next_message, (self._next_message + 1) % len(parts)
        QGuiApplication.clipboard().setText(parts[place].removeprefix("\ufeff"))
        if len(parts) == 1:
            return "Copied."
        self._copy.set_title(f"Copy message {self._next_message + 1}")
        return f"Copied message {place + 1} of {len(parts)}."

    def _copy_picture(self, report: Reporter) -> str:
        from designer.gui.printing.output import picture

        QGuiApplication.clipboard().setImage(picture(self._weapons(), self._options))
        return "Copied."

    def _ask_to_save(self) -> None:
        settings, designs = self._session.preferences.settings, self._designs
        folder = settings.get("export-folder", str(Path.home()))
        if self.format.needs_folder(len(designs)) or (self.values["files"] == SEPARATE and len(designs) > 1):
            name = QFileDialog.getExistingDirectory(self, "Save a file for each weapon in", folder)
            path = Path(name) if name else None
        else:
            name = file_stem(designs[0].name if len(designs) == 1 else "Weapons") + self.format.suffix_for(
                self._options
            )
            path = ask_where_to_save(self, "Save", Path(folder, name), self.format.label)
        if path:
            settings.set("export-folder", str(path if path.is_dir() else path.parent))
            self.save(path)

    def save(self, path: Path) -> None:
        from designer.gui.printing.output import save

        def work(report: Reporter) -> str:
            if belongs_to(self._session.folder, path):
                raise InvalidInput.because(
                    "is a file of your armoury; save the export somewhere else", source=path.name
                )
            written = save(self.format, self._weapons(), path, self._options, report, len(self._designs))
            return f"Saved {written[0]}." if len(written) == 1 else f"Saved {counted(len(written), 'file')} in {path}."

        self._run("Saving…", work)

    def _ask_to_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from designer.gui.printing.output import page_layout, paint_pages

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageLayout(page_layout(self._options))

        def work(report: Reporter) -> str:
            paint_pages(printer, self._weapons(), self._options, report, len(self._designs))
            return f"Saved {printer.outputFileName()}." if printer.outputFileName() else "Sent to the printer."

        if QPrintDialog(printer, self).exec():
            self._run("Printing…", work)

    def _ask_for_template(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Choose a template", self.values["template"])
        if name:
            self._choose({"template": name})
