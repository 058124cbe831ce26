"""Which function writes each text format."""

from importlib import import_module

from designer.export.export import Export, Pieces

_MODULES = {"html": "web_page", "csv": "spreadsheet", "json": "data", "code": "designs", "weapon": "designs"}
"""Any other format has a module of its own name."""


def write(export: Export) -> Pieces:
    """Writes an export in its format.

    Only the writer that is needed is imported: importing them all takes longer than writing a weapon.
    """
    module = _MODULES.get(export.format.id, export.format.id)
    pieces: Pieces = import_module(f"{__name__}.{module}").write(export)
    return pieces
