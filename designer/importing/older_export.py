"""Release 1.0's CSV, which has no choices: where its stat blocks tell them all, it is read as a list."""

import re
from collections.abc import Callable, Mapping

from designer.core.cells import ExactNumber
from designer.core.errors import InvalidInput, fold
from designer.export.choice_cells import PREFIX
from designer.export.spreadsheet import cell_text
from designer.importing.table import Row, Table

Cells = Mapping[str, str]

_ADVICE = "export it again with this version, or import its JSON export or .weapon file"
_MAGAZINE = re.compile(r"(?P<feed>[^,]+), (?P<rounds>[\d,]+) rounds?(?: \((?P<guns>\d+) × (?P<each>[\d,]+)\))?")


def is_older_export(table: Table) -> bool:
    headings = list(map(fold, table.headings))
    return "stat_block" in headings and not any(heading.startswith(PREFIX) for heading in headings)


def as_list(table: Table) -> tuple[Table, list[str]]:
    """The weapons that it holds whole, and a line for each fault."""
    if table.system not in _READERS:
        return table._replace(rows=[]), [f"{table.source}: is from release 1.0, and lacks some choices; {_ADVICE}"]
    rows, faults = [], []
    listed: Cells = {}
    for row in table.rows:
        cells = dict(zip(map(fold, table.headings), map(cell_text, row.cells), strict=False))
        try:
            choices = _READERS[table.system](cells, _lines(cells))
        except InvalidInput as invalid:
            faults.append(f"{table.source}: row {row.number}: {invalid}; {_ADVICE}")
            continue
        listed = {"Name": cells.get("name", ""), **choices, "Tags": cells.get("tags", "")}
        rows.append(Row(row.number, list(listed.values())))
    return table._replace(headings=list(listed), rows=rows), faults


def _lines(cells: Cells) -> Cells:
    """The stat block and remarks by label, from `Rate: 2; Class: Semi`."""
    lines = f"{cells.get('stat_block', '')}; {cells.get('remarks', '')}".split("; ")
    return {label: text for label, _, text in (line.partition(": ") for line in lines)}


def _semiautomagic(cells: Cells, lines: Cells) -> Cells:
    magazine = _MAGAZINE.fullmatch(lines.get("Magazine", ""))
    if "Attachments" in lines or "Underslung" in lines:
        raise InvalidInput.because("has attachments or an underslung weapon, which release 1.0's CSV only sums up")
    if magazine is None:
        raise InvalidInput.because("has no magazine in its stat_block")
    calibre, _, ammunition = lines.get("Ammunition", "").partition(", ")
    return {
        "Calibre": calibre,
        "Modifications": lines.get("Modifications", ""),
        "Feed": magazine["feed"],
        "Rounds": (magazine["each"] or magazine["rounds"]).replace(",", ""),
        "Guns": magazine["guns"] or "1",
        "Ammunition": ammunition,
        "Form": cells.get("form", ""),
        "Cost": ExactNumber(cells.get("cost", "").replace(",", ".")),
    }


def _exalted(cells: Cells, lines: Cells) -> Cells:
    figures = {key.capitalize(): cells.get(key, "") for key in ("accuracy", "damage", "rate", "range_yd", "area_yd")}
    return {"Class": lines.get("Class", ""), **figures, "Customised": lines.get("Customised", "")}


def _small_arms(cells: Cells, lines: Cells) -> Cells:
    return {
        key.capitalize(): cells.get(key, "") for key in ("class", "effective_range", "fire", "rarity", "complexity")
    }


_READERS: Mapping[str, Callable[[Cells, Cells], Cells]] = {
    "semiautomagic": _semiautomagic,
    "exalted": _exalted,
    "small-arms": _small_arms,
}
