"""`weapon-designer odds`."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from designer.commands.inputs import BadUsage, add_rules_arguments, add_situation_argument, one_evaluation, situations
from designer.core.errors import InvalidInput, one_line
from designer.core.forms.fields import Choices
from designer.core.game import Evaluation
from designer.core.notation import PLAIN
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds, Shot, caveats, conditions
from designer.core.results.down import attacks_to_drop
from designer.export.sections import roll_text
from designer.export.text_layout import columns
from designer.export.writers.data import json_text, problems_data, roll_data
from designer.storage.rulings import deciding_rulings

_Row = tuple[Number, Odds]
# No distance is written "000" or "050", so the comma before one was meant to group thousands.
_GROUPED_THOUSANDS = re.compile(r"\d,0\d\d")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--at", metavar="10,35", help="distances in the game's own unit (default: every band)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_rules_arguments(parser)
    add_situation_argument(parser)


def run(arguments: Namespace) -> int:
    weapon = one_evaluation(arguments)
    if not weapon.game.has_odds:
        raise InvalidInput.because(f"{weapon.game.name} has no attack roll, so no odds", source=str(arguments.file))
    distances = None if arguments.at is None else _distances(arguments.at, weapon.game.axis)
    settings = situations(arguments.settings, [weapon.game])[weapon.game]
    if arguments.json:
        shot = _shots(weapon, settings)[0]
        rows = _rows(weapon, weapon.sheet.situation, distances)
        print(json_text([_row_data(weapon, shot, distance, odds) for distance, odds in rows]), end="")
    else:
        print("\n".join(_lines(weapon, settings, distances)))
    return 0


def _rows(weapon: Evaluation, situation: Choices, distances: list[Number] | None) -> list[_Row]:
    _, game, sheet = weapon
    if distances is None:
        return [(band.far, band.odds) for band in game.bands(sheet, situation)]
    return [(distance, game.odds(sheet, situation, distance)) for distance in distances]


def _shots(weapon: Evaluation, settings: Choices) -> Sequence[Shot]:
    """Every way of firing, unless `--set` picks one, which the weapon may lack."""
    _, game, sheet = weapon
    shots = game.shots(sheet)
    given = {key: sheet.situation[key] for key in settings}
    matching = [shot for shot in shots if given.items() <= shot.situation.items()]
    picks_a_size = game.mode_key not in sheet.situation and len(matching) < len(shots)
    if game.mode_key in given or picks_a_size:
        matching = [shot for shot in matching if shot.situation == sheet.situation]
    mode = game.mode_fired(sheet)
    return matching or [Shot("", mode.name if mode else "", sheet.situation, sheet.stats)]


def _table(weapon: Evaluation, rows: list[_Row], heading: str) -> list[str]:
    game = weapon.game
    # The roll says what is needed.
    metrics = [metric for metric in game.metrics if metric.key != "needs"]
    cells = [[heading, *(metric.label for metric in metrics), "Roll"]]
    for distance, odds in rows:
        values = (PLAIN.show(odds.values.get(metric.key), metric) for metric in metrics)
        cells.append([game.axis.show(distance, PLAIN), *values, odds.reason or roll_text(odds)])
    return columns(cells)


def _when_it_drops(weapon: Evaluation, shot: Shot, rows: list[_Row]) -> Iterator[str]:
    for distance, odds in rows:
        if odds.reason:
            continue
        needed = attacks_to_drop(weapon, shot, distance)
        sentences = [needed.sentence(PLAIN)] if needed else []
        sentences += deciding_rulings(weapon, shot, distance, PLAIN)
        if sentences:
            yield f"At {weapon.game.axis.show(distance, PLAIN)}: {one_line(' '.join(sentences))}"


def _distances(text: str, axis: Axis) -> list[Number]:
    if _GROUPED_THOUSANDS.search(text):
        raise BadUsage("--at: a comma separates distances, so write a thousand as 1000")
    try:
        distances = [axis.field().parse(part) for part in text.split(",")]
    except InvalidInput as invalid:
        raise BadUsage(f"--at: {invalid}") from None
    return [distance for distance in distances if distance is not None]


def _row_data(weapon: Evaluation, shot: Shot, distance: Number, odds: Odds) -> dict[str, object]:
    remarks = {
        "reason": odds.reason,
        "conditions": odds.conditions,
        "assumed": [term.label for term in caveats([odds])],
        "rulings": [] if odds.reason else deciding_rulings(weapon, shot, distance, PLAIN),
        "problems": problems_data(weapon),
    }
    data = {"distance": distance, **odds.values, "roll": roll_data(odds.roll)}
    return data | {key: remark for key, remark in remarks.items() if remark}


def _lines(weapon: Evaluation, settings: Choices, distances: list[Number] | None) -> Iterator[str]:
    design, _, sheet = weapon
    load = sheet.load.name if sheet.load and len(sheet.loads) > 1 else ""
    all_odds: list[Odds] = []
    for shot in _shots(weapon, settings):
        if all_odds:
            yield ""
        rows = _rows(weapon, shot.situation, distances)
        all_odds += [odds for _, odds in rows]
        # The loads are the main barrel's.
        yield one_line(", ".join(filter(None, (design.name, shot.name, "" if shot.group else load))))
        yield from _table(weapon, rows, "At" if distances else "Up to")
        yield from _when_it_drops(weapon, shot, rows)
    yield from conditions(all_odds)
    for term in caveats(all_odds):
        yield f"{term.standing.word.capitalize()}: {term.label.rstrip('.')}."
    for violation in sheet.violations:
        yield f"{violation.severity.capitalize()}: {one_line(violation.message)}"
