"""The first page of Help: how to play with the weapon in hand, in its own figures."""

from collections.abc import Iterator

from designer.core.game import SHOOTER, TARGET, Evaluation
from designer.core.notation import Notation
from designer.core.odds import Band
from designer.core.roll_table import RollTable, roll_tables
from designer.export.dice import in_words
from designer.gui.dialogs.help import markdown
from designer.gui.dialogs.help.markdown import escaped
from designer.gui.dialogs.help.rule_tables import KEY, rule_tables


def playing_page(weapon: Evaluation, notation: Notation) -> str:
    game = weapon.game
    paragraphs = [
        f"# Playing with {escaped(weapon.design.name)}",
        f"This page is written for the weapon that you have open, under your {escaped(game.name)} rules. "
        "To build one of your own, see [Using the program](guide.md).",
        *_figures(weapon, notation),
        *_attack(weapon, notation),
        f"## {escaped(game.name)} tables",
        f"{KEY} The reasons are in [the reference](games/{game.id}.md).",
        *rule_tables(game, notation),
    ]
    return "\n\n".join(paragraphs)


def _figures(weapon: Evaluation, notation: Notation) -> Iterator[str]:
    stats = [weapon.game.stat(key) for key in weapon.game.headline]
    rows = [(stat.label, weapon.show(stat.key, notation), stat.help) for stat in stats]
    yield "## Read its figures"
    yield markdown.table(["Figure", "This weapon", "Meaning"], rows)
    yield "Figures with a slash between them are for different fire modes. In the window, click any to see its working."


def _attack(weapon: Evaluation, notation: Notation) -> Iterator[str]:
    game, sheet = weapon.game, weapon.sheet
    yield "## Make an attack"
    yield "The row for how you fire and the column for the distance give the roll, and the chance to hit."
    for table in roll_tables(game.curves(sheet)):
        yield _roll_table(weapon, table, notation)
        yield from _example(weapon, table, notation)
        yield "\n".join(
            f"- **{escaped(row.shot.name)}:** {escaped(row.shot.note)}" for row in table.rows if row.shot.note
        )
    people = [f"**{role}:** {escaped(game.describe(role, sheet.situation, notation))}." for role in (SHOOTER, TARGET)]
    yield f"{' '.join(people)} Change either under the odds, and the table follows."
    yield "## What to roll"
    yield markdown.table(
        ["Roll", "Dice", "Notes"], [(roll.label, in_words(roll), roll.note) for roll in game.rolls(sheet)]
    )


def _example(weapon: Evaluation, table: RollTable, notation: Notation) -> Iterator[str]:
    """The table's first cell as a sentence."""
    shot, cells = table.rows[0]
    if cells[0] and cells[0].odds.roll:
        distance = weapon.game.axis.show(table.edges[0], notation)
        yield f"For example, {escaped(shot.name)} at {escaped(distance)}: **{escaped(cells[0].odds.roll.phrase)}**."


def _roll_table(weapon: Evaluation, table: RollTable, notation: Notation) -> str:
    axis = weapon.game.axis
    lead = "" if axis.names else "to "
    headings = [table.title or "Mode", *(lead + axis.show(edge, notation) for edge in table.edges)]
    rows = []
    for row in table.rows:
        rows.append([row.shot.name, *(_cell(weapon, band, notation) for band in row.cells)])
    return markdown.table(headings, rows)


def _cell(weapon: Evaluation, band: Band | None, notation: Notation) -> str:
    if band is None or band.odds.roll is None:
        return "–"
    hit = weapon.game.metrics[0]
    chance = band.odds.values[hit.key]
    return f"{band.odds.roll.text} ({notation.show(chance, hit)})" if chance else band.odds.roll.text
