"""A game's tables for a player to read, written from the rules in force."""

from collections.abc import Iterator, Mapping, Sequence

from designer.core.derived import Standing
from designer.core.descriptions import house_ruled_figures
from designer.core.fields import Amount, Field, Flag, Whole, Words
from designer.core.game import Game
from designer.core.notation import NOT_APPLICABLE, Notation
from designer.core.rules import RuleBook, RuleRow, Table
from designer.gui.dialogs.help import markdown

_MARKS = {Standing.ASSUMED: "†", Standing.HOUSE: "*"}
_TIMES = "×"
KEY = "† marks what is assumed because the game does not give it, and \\* one of your house rules."


def rule_tables(game: Game, notation: Notation) -> Iterator[str]:
    for table in game.tables:
        if table.summary is not None:
            yield f"### {markdown.escaped(table.label)}"
            yield _rule_table(table, table.summary, game.rules, notation)


def _rule_table(table: Table, summary: Mapping[str, Sequence[str]], rules: RuleBook, notation: Notation) -> str:
    headings = ["Name", *summary, "What it does"]
    summarised = {key for keys in summary.values() for key in keys}
    lines = []
    for row in rules.rows[table.key].values():
        cells = [markdown.unbroken(_cell(row, keys, rules, notation)) for keys in summary.values()]
        lines.append([row.name, *cells, _what_it_does(row, summarised, rules, notation)])
    if not any(line[-1] for line in lines):
        return markdown.table(headings[:-1], [line[:-1] for line in lines])
    return markdown.table(headings, lines)


def _cell(row: RuleRow, keys: Sequence[str], rules: RuleBook, notation: Notation) -> str:
    """The first figure unless it is an amount of nothing, and each other one that is set."""
    first, *others = (row.table.columns.fields[key] for key in keys)
    is_nothing = type(first) is Amount and not row[first.key]
    texts = [] if is_nothing else [_figure(row, first, rules, notation)]
    for field in others:
        if row[field.key] != field.default:
            show = _effect if isinstance(field, Flag) else _figure
            texts.append(show(row, field, rules, notation))
    return ", ".join(texts) or NOT_APPLICABLE + _mark(row, first.key)


def _what_it_does(row: RuleRow, summarised: set[str], rules: RuleBook, notation: Notation) -> str:
    """Its description, then whatever house rules have set that no other cell shows."""
    sentences = []
    for key in ("help", "remark"):
        if row.values.get(key) and (key == "help" or row.source(key).standing is Standing.HOUSE):
            sentences.append(row.text(key) + _mark(row, key))
    changed = [
        _effect(row, field, rules, notation) for field in house_ruled_figures(row) if field.key not in summarised
    ]
    if changed:
        sentences.append(f"House rules: {' · '.join(changed)}")
    return " ".join(sentences)


def _effect(row: RuleRow, field: Field, rules: RuleBook, notation: Notation) -> str:
    if isinstance(field, Flag) and row[field.key]:
        return field.label + _mark(row, field.key)
    label = field.label.removesuffix(f" {_TIMES}")
    return f"{label}{' ' if isinstance(field, Amount | Whole) else ': '}{_figure(row, field, rules, notation)}"


def _figure(row: RuleRow, field: Field, rules: RuleBook, notation: Notation) -> str:
    value = row[field.key]
    text = field.show(value, notation)
    if isinstance(field, Words):
        text = ", ".join(_name_of(row_id, row.table, field, rules) for row_id in row.words(field.key)) or "none"
    elif field.label.endswith(_TIMES):
        text = _TIMES + text
    elif isinstance(field, Amount) and _is_adjustment(field) and value is not None and row.number(field.key) > 0:
        text = f"+{text}"
    return text + _mark(row, field.key)


def _is_adjustment(field: Amount) -> bool:
    return field.default == 0 and field.least < 0


def _name_of(row_id: str, table: Table, field: Field, rules: RuleBook) -> str:
    linked = (table.links or {}).get(field.key, ())
    return next((rules.rows[key][row_id].name for key in linked if row_id in rules.rows[key]), row_id)


def _mark(row: RuleRow, column: str) -> str:
    return _MARKS.get(row.source(column).standing, "")
