"""All of one game's figures, held within that game's limits."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.convert.mapping import apply_mapping, texts_that_hold
from designer.convert.measures import Measures, SourceFigure
from designer.core.fields import Amount, Choices
from designer.core.game import Game
from designer.core.notation import PLAIN
from designer.core.numbers import as_number
from designer.core.rules import RuleFile

# More than there are errors for any one design to have.
_MOST_FIXES = 10


class ConvertedFigures(NamedTuple):
    """A design's choices in the other game, how each was reached, and where the weapon passes that game's limits."""

    choices: Choices
    how: Mapping[str, str]
    excesses: tuple[str, ...]


def convert_figures(table: RuleFile, measures: Measures, game: Game) -> ConvertedFigures:
    """A figure may be worked from an earlier number, which is then the measure `figure:<key>`."""
    known = dict(measures)
    choices = dict(game.form.defaults)
    hows = {}
    excesses = texts_that_hold(table.get("limits", ()), measures)
    caps: Choices = {}
    for key, mapping in table["figures"].items():
        field, label = game.form.fields[key], mapping["label"]
        value, how = apply_mapping(mapping, known)
        if isinstance(field, Amount) and value is not None:
            wanted = as_number(value)
            value = max(min(wanted, field.most, as_number(caps.get(key, wanted))), field.least)
            shown = field.show(value, PLAIN)
            if value < wanted:
                why = table["why_capped"] if key in caps else "the most that this game's sheet holds"
                excesses.append(f"{label} would be {field.show(wanted, PLAIN)}, but is cut to {shown}, {why}.")
                how += ", then cut"
            elif value > wanted:
                how += f", and never below {shown}"
            known[f"figure:{key}"] = SourceFigure(value, f"the {label.lower()} of {shown}")
        if key == table.get("capped_by"):
            # House rules may shrink the budget. Fixing the caps, not the weapon, keeps every figure in order.
            largest = _made_legal({key: value, **table["caps"][value]}, game)
            caps = {capped: largest[capped] for capped in table["caps"][value]}
        choices[key], hows[key] = value, how

    legal = _made_legal(choices, game)
    for key in hows:
        if legal[key] != choices[key]:
            hows[key] += ", then changed to suit your house rules"
    return ConvertedFigures(legal, hows, tuple(excesses))


def _made_legal(choices: Choices, game: Game) -> Choices:
    """With the game's own first quick fix for each error."""
    for _ in range(_MOST_FIXES):
        errors = [each for each in game.sheet(choices).violations if each.severity == "error" and each.fixes]
        if not errors:
            break
        choices = {**choices, **errors[0].fixes[0].changes}
    return choices
