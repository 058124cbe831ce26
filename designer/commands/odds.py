"""`weapon-designer odds`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from designer.commands.inputs import BadUsage, add_rules_arguments, add_situation_argument, one_evaluation
from designer.core.errors import InvalidInput, one_line
from designer.core.game import Evaluation
from designer.core.notation import PLAIN
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds, caveats, conditions
from designer.export.columns import columns
from designer.export.data import json_text, problems_data


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--at", metavar="10,35", help="distances in the game's own unit (default: every band)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_rules_arguments(parser)
    add_situation_argument(parser)


def run(arguments: Namespace) -> int:
    weapon = one_evaluation(arguments)
    _, game, sheet = weapon
    if arguments.at is None:
        rows = [(band.far, band.odds) for band in game.bands(sheet, sheet.situation)]
    else:
        rows = [(at, game.odds(sheet, sheet.situation, at)) for at in _distances(arguments.at, game.axis)]
    if arguments.json:
        print(json_text([_row_data(weapon, distance, odds) for distance, odds in rows]), end="")
    else:
        print("\n".join(_table(weapon, rows, "At" if arguments.at else "Up to")))
    return 0


def _distances(text: str, axis: Axis) -> list[Number]:
    try:
        distances = [axis.field().parse(part) for part in text.split(",")]
    except InvalidInput as invalid:
        raise BadUsage(f"--at: {invalid}") from None
    return [distance for distance in distances if distance is not None]


def _row_data(weapon: Evaluation, distance: Number, odds: Odds) -> dict[str, object]:
    remarks = {
        "reason": odds.reason,
        "conditions": odds.conditions,
        "assumed": [term.label for term in caveats([odds])],
        "problems": problems_data(weapon),
    }
    return {"distance": distance, **odds.values} | {key: remark for key, remark in remarks.items() if remark}


def _table(weapon: Evaluation, rows: list[tuple[Number, Odds]], heading: str) -> Iterator[str]:
    design, game, sheet = weapon
    mode = game.mode_fired(sheet)
    yield one_line(f"{design.name}, {mode.name}" if mode else design.name)
    cells = [[heading, *(metric.label for metric in game.metrics), ""]]
    for distance, odds in rows:
        values = (PLAIN.show(odds.values.get(metric.key), metric) for metric in game.metrics)
        cells.append([game.axis.show(distance, PLAIN), *values, odds.reason])
    yield from columns(cells)
    all_odds = [odds for _, odds in rows]
    yield from conditions(all_odds)
    for term in caveats(all_odds):
        yield f"{term.standing.word.capitalize()}: {term.label}."
    for violation in sheet.violations:
        yield f"{violation.severity.capitalize()}: {one_line(violation.message)}"
