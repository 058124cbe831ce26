"""The first page of Help: how to play with the weapon in hand, in its own figures."""

from collections.abc import Iterator

from designer.core.game import SHOOTER, TARGET, Evaluation
from designer.core.notation import NOT_APPLICABLE, Notation
from designer.core.odds import Band
from designer.core.roll_table import RollTable, roll_tables
from designer.export.dice import in_words
from designer.gui.dialogs.help import markdown
from designer.gui.dialogs.help.markdown import escaped
from designer.gui.dialogs.help.rule_tables import KEY, rule_tables
from designer.gui.results.rolls import short_value


def playing_page(weapon: Evaluation, notation: Notation) -> str:
    game = weapon.game
    paragraphs = [
        f"# Playing with {escaped(weapon.design.name)}",
        f"This page is written for the weapon that you have open, under your {escaped(game.name)} rules. "
        "To build one of your own, see [Using the program](guide.md).",
        *_figures(weapon, notation),
        *_attack(weapon, notation),
        f"## {escaped(game.name)} tables",
        f"{KEY} The reasons are under [rulings and assumptions](games/{game.id}.md#rulings-and-assumptions).",
        *rule_tables(game, notation),
    ]
    return "\n\n".join(paragraphs)


def _figures(weapon: Evaluation, notation: Notation) -> Iterator[str]:
    stats = [weapon.game.stat(key) for key in weapon.game.headline]
    rows = [(stat.label, weapon.show(stat.key, notation), stat.help) for stat in stats]
    yield "## Read its figures"
    yield markdown.table(["Figure", "This weapon", "Meaning"], rows)
    by_mode = any(" / " in shown for _, shown, _ in rows)
    slashes = "Figures with a slash between them are for different fire modes. " if by_mode else ""
    yield f"{slashes}In the main window, click any figure to see its arithmetic."


def _attack(weapon: Evaluation, notation: Notation) -> Iterator[str]:
    game, sheet = weapon.game, weapon.sheet
    yield "## Make an attack"
    yield (
        "The roll, and its chance of success, at each distance. "
        f"See also [the steps of an attack](games/{game.id}.md#making-an-attack)."
    )
    for table in roll_tables(game.curves(sheet)):
        yield _roll_table(weapon, table, notation)
        yield from _example(weapon, table, notation)
        yield "\n".join(
            f"- **{escaped(row.shot.name)}:** {escaped(row.shot.note)}" for row in table.rows if row.shot.note
        )
    people = [f"**{role}:** {escaped(game.describe(role, sheet.situation, notation))}." for role in (SHOOTER, TARGET)]
    yield f"{' '.join(people)} Change either at the foot of the main window, and the table follows."
    rolls = [(roll.label, in_words(roll), roll.note) for roll in game.rolls(sheet)]
    if rolls:
        yield "## Other rolls"
        yield markdown.table(["Roll", "Dice", "Notes"], rolls)


def _example(weapon: Evaluation, table: RollTable, notation: Notation) -> Iterator[str]:
    """The table's first cell as a sentence."""
    shot, cells = table.rows[0].shot, table.rows[0].cells
    if cells[0] and cells[0].odds.roll:
        distance = weapon.game.axis.show(table.edges[0], notation)
        yield f"For example, {escaped(shot.name)} at {escaped(distance)}: **{escaped(cells[0].odds.roll.phrase)}**."


def _roll_table(weapon: Evaluation, table: RollTable, notation: Notation) -> str:
    """A row for each range band, since there may be more of those than fit across the page."""
    axis = weapon.game.axis
    lead = "" if axis.names else "to "
    rows = []
    for column, edge in enumerate(table.edges):
        cells = [_cell(weapon, row.cells[column], notation) for row in table.rows]
        rows.append([markdown.unbroken(lead + axis.show(edge, notation)), *cells])
    return markdown.table([axis.label, *(row.shot.name for row in table.rows)], rows)


def _cell(weapon: Evaluation, band: Band | None, notation: Notation) -> str:
    if band is None or band.odds.roll is None:
        return NOT_APPLICABLE
    roll, hit = band.odds.roll, weapon.game.metrics[0]
    if not band.odds.values[hit.key]:
        return roll.text
    text = f"{markdown.unbroken(roll.text)} ({short_value(band.odds, hit, notation)})"
    return f"{text}, {roll.extra}" if roll.extra else text
