"""A game's tables for a player to read, written from the rules in force."""

from collections.abc import Iterator

from designer.core.derived import Standing
from designer.core.fields import Amount, Field, Flag, Text, Whole, Words
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.rules import RuleBook, RuleRow, Table
from designer.gui.dialogs.help import markdown

_REMARK = "remark"
_MARKS = {Standing.ASSUMED: "†", Standing.HOUSE: "*"}
KEY = "† marks a figure that the game does not give and that we assumed, and \\* one of your house rules."


def rule_tables(game: Game, notation: Notation) -> Iterator[str]:
    for table in game.tables:
        if not table.single:
            yield f"### {markdown.escaped(table.label)}"
            yield _rule_table(table, game.rules, notation)


def _rule_table(table: Table, rules: RuleBook, notation: Notation) -> str:
    """A figure that most rows have gets a column, and the rarer ones share the last."""
    rows = list(rules.rows[table.key].values())
    figures = [field for field in table.columns if not isinstance(field, Text)]
    common = [field for field in figures if field.key in table.required or _most_have(rows, field)]
    rare = [field for field in figures if field not in common]
    headings = ["Name", *(field.label for field in common), "Effects"]
    lines = []
    for row in rows:
        cells = [_figure(row, field, rules, notation) for field in common]
        lines.append([row.name, *cells, _effects(row, rare, rules, notation)])
    if not any(line[-1] for line in lines):
        return markdown.table(headings[:-1], [line[:-1] for line in lines])
    return markdown.table(headings, lines)


def _most_have(rows: list[RuleRow], field: Field) -> bool:
    return sum(row[field.key] != field.default for row in rows) > len(rows) / 2


def _effects(row: RuleRow, fields: list[Field], rules: RuleBook, notation: Notation) -> str:
    effects = [_effect(row, field, rules, notation) for field in fields if row[field.key] != field.default]
    remark = row.values.get(_REMARK)
    return " · ".join([*effects, str(remark)] if remark else effects)


def _effect(row: RuleRow, field: Field, rules: RuleBook, notation: Notation) -> str:
    if isinstance(field, Flag) and row[field.key]:
        return field.label + _mark(row, field)
    figure = _figure(row, field, rules, notation)
    if field.label.endswith("×"):
        return field.label + figure
    return f"{field.label}{' ' if isinstance(field, Amount | Whole) else ': '}{figure}"


def _figure(row: RuleRow, field: Field, rules: RuleBook, notation: Notation) -> str:
    value = row[field.key]
    text = field.show(value, notation)
    if isinstance(field, Words):
        text = ", ".join(_name_of(row_id, row.table, field, rules) for row_id in row.words(field.key))
    elif isinstance(field, Amount) and _is_adjustment(field) and value is not None and row.number(field.key) > 0:
        text = f"+{text}"
    return text + _mark(row, field)


def _is_adjustment(field: Amount) -> bool:
    return field.default == 0 and field.least < 0


def _name_of(row_id: str, table: Table, field: Field, rules: RuleBook) -> str:
    linked = (table.links or {}).get(field.key, ())
    return next((rules.rows[key][row_id].name for key in linked if row_id in rules.rows[key]), row_id)


def _mark(row: RuleRow, field: Field) -> str:
    return _MARKS.get(row.source(field.key).standing, "")
