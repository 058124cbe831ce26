"""`weapon-designer odds`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from designer.commands.inputs import BadUsage, add_rules_arguments, add_situation_argument, one_evaluation
from designer.core.errors import InvalidInput, one_line
from designer.core.game import Evaluation
from designer.core.notation import PLAIN
from designer.core.numbers import Number
from designer.core.odds import Odds, caveats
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
        try:
            distances = [game.axis.field().parse(text) for text in arguments.at.split(",")]
        except InvalidInput as invalid:
            raise BadUsage(f"--at: {invalid}") from None
        rows = [(at, game.odds(sheet, sheet.situation, at)) for at in distances if at is not None]
    if arguments.json:
        print(json_text([_row_data(weapon, *row) for row in rows]), end="")
    else:
        print("\n".join(_table(weapon, rows, "At" if arguments.at else "Up to")))
    return 0


def _row_data(weapon: Evaluation, distance: Number, odds: Odds) -> dict[str, object]:
    remarks = {
        "reason": odds.reason,
        "assumed": [term.label for term in caveats([odds])],
        "problems": problems_data(weapon),
    }
    return {"distance": distance, **odds.values, **{key: value for key, value in remarks.items() if value}}


def _table(weapon: Evaluation, rows: list[tuple[Number, Odds]], heading: str) -> list[str]:
    design, game, sheet = weapon
    cells = [[heading, *(metric.label for metric in game.metrics), ""]]
    for distance, odds in rows:
        values = (PLAIN.show(odds.values.get(metric.key), metric) for metric in game.metrics)
        cells.append([game.axis.show(distance, PLAIN), *values, odds.reason])
    mode = game.mode_fired(sheet)
    notes = [f"{term.standing.word.capitalize()}: {term.label}." for term in caveats(odds for _, odds in rows)]
    notes += [f"{violation.severity.capitalize()}: {one_line(violation.message)}" for violation in sheet.violations]
    return [one_line(design.name) + (f", {mode.name}" if mode else ""), *columns(cells), *notes]
