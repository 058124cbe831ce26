"""Makes armouries, and reads what the window and the command hand to players."""

import json

from pdf_text import page_texts
from PySide6.QtGui import QGuiApplication

from designer.storage.bundled import preset_files


def preset(system, name, **changes):
    """A preset as its file holds it, with some choices changed."""
    (data,) = [data for file in preset_files(system) if (data := json.loads(file.read_bytes()))["name"] == name]
    return {**data, "format": 2, "id": "gun", "choices": {**data["choices"], **changes}}


def write(folder, data, suffix):
    folder.mkdir(exist_ok=True)
    path = folder / (data["name"] + suffix)
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


def equip(folder, weapon, name="Ana", rounds=(), **keys):
    """Writes a weapon and a loadout that holds it, and gives the loadout's path."""
    write(folder, weapon, ".weapon")
    lines = [{"id": weapon["id"], "rounds": rounds}]
    return write(folder, {"format": 2, "system": weapon["system"], "name": name, "weapons": lines, **keys}, ".loadout")


def open_loadout(app, name="Ana"):
    app.session.select_loadout(app.session.armoury.by_file[f"{name}.loadout"])
    app.finish_jobs()


def open_from_loadout(app, weapon, name="Ana"):
    files = app.session.armoury.by_file
    app.session.select(files[f"{weapon}.weapon"], files[f"{name}.loadout"])
    app.finish_jobs()


def copied(app, format_id):
    app.act("export")
    app.click(f"export-format-{format_id}", "export-copy", "export-close")
    return QGuiApplication.clipboard().text()


def saved(app, path, format_id="pdf", action="export"):
    app.act(action)
    app.click(f"export-format-{format_id}")
    app.dialog().save(path)
    app.click("export-close")
    return printed(path) if format_id == "pdf" else path.read_text(encoding="utf-8")


def printed(path):
    return squeezed("".join(page_texts(path)))


def squeezed(text):
    """Without the spaces and line breaks, which a PDF does not keep, and with plain minus signs."""
    return "".join(text.split()).replace("−", "-")
