"""The description of a part, which is written for the figures that the game ships with."""

from designer.core.derived import Standing
from designer.core.fields import Field, Text
from designer.core.rules import RuleRow


def house_ruled_figures(row: RuleRow) -> list[Field]:
    figures = [field for field in row.table.columns if not isinstance(field, Text)]
    return [field for field in figures if row.source(field.key).standing is Standing.HOUSE]


def description(row: RuleRow) -> str:
    """Returns a part's help, with a warning where house rules have changed the part, but not what is said of it."""
    text = row.text("help")
    if text and row.source("help").standing is not Standing.HOUSE and house_ruled_figures(row):
        return f"{text} Your house rules change this."
    return text
