"""Sheets as JSON."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from designer.core.explain import Explanation, explain
from designer.core.game import Evaluation
from designer.core.notation import PLAIN
from designer.core.numbers import plain
from designer.core.odds import Band, caveats
from designer.core.sheet import FigureRow, Sheet
from designer.export.options import Options
from designer.storage.sharing import house_ruled


def json_text(data: Any) -> str:
    return json.dumps(plain(data), ensure_ascii=False, indent=2) + "\n"


def as_json(weapons: Iterable[Evaluation]) -> str:
    return write(weapons, Options())


def write(weapons: Iterable[Evaluation], options: Options) -> str:
    """The same text as `json_text` of the whole list, but made a weapon at a time, so that it can be cancelled."""
    items = [json_text([weapon_data(weapon) | _extras(weapon, options)]).strip("[]\n") for weapon in weapons]
    return "[\n" + ",\n".join(items) + "\n]\n" if items else "[]\n"


def weapon_data(weapon: Evaluation) -> dict[str, Any]:
    design, _, sheet = weapon
    stats = {key: figure.value for key, figure in sheet.stats.items()}
    return {
        "name": design.name,
        "system": design.system,
        "choices": design.choices,
        "stats": stats | {grid.key: _lines(grid.lines) for grid in sheet.grids},
        "modes": _lines(sheet.modes),
        **({"converted": design.converted._asdict()} if design.converted else {}),
        "problems": violations_data(sheet),
    }


def violations_data(sheet: Sheet) -> list[dict[str, str]]:
    return [{"severity": violation.severity, "message": violation.message} for violation in sheet.violations]


def _lines(lines: Mapping[str, FigureRow]) -> dict[str, Any]:
    return {key: {column: figure.value for column, figure in line.values.items()} for key, line in lines.items()}


def _extras(weapon: Evaluation, options: Options) -> dict[str, Any]:
    design, game, sheet = weapon
    extras: dict[str, Any] = {}
    if design.converted:
        extras["converted"] = design.converted._asdict()
    if changed := house_ruled(design, game):
        extras["house_rules"] = changed
    if options.notes:
        extras["notes"] = design.notes
    if options.full:
        curves = game.curves(sheet)
        extras["situation"] = sheet.situation
        extras["odds"] = {shot.name: [_band(band) for band in bands] for shot, bands in curves}
        extras["assumptions"] = [
            {"label": term.label, "standing": term.standing.word, "note": term.note}
            for term in caveats(band.odds for curve in curves for band in curve.bands)
        ]
        extras["breakdown"] = {
            key: _steps(explain(figure, game.stat(key), PLAIN)) for key, figure in sheet.stats.items()
        }
    return extras


def _band(band: Band) -> dict[str, Any]:
    return {"distance": band.far, **band.odds.values, **({"reason": band.odds.reason} if band.odds.reason else {})}


def _steps(steps: Iterable[Explanation]) -> list[dict[str, Any]]:
    return [step._asdict() | {"standing": step.standing.word, "parts": _steps(step.parts)} for step in steps]
