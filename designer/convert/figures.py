"""All of one game's figures, held within that game's limits."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from designer.convert.mapping import Measures, WeaponDocument, holds, work_out
from designer.convert.measures import SourceFigure
from designer.core.fields import Amount, Choices
from designer.core.game import Game
from designer.core.notation import PLAIN

# More than there are errors for any one design to have.
_MOST_MENDS = 10


class Converted(NamedTuple):
    """`beyond` says how the weapon passes the game's limits."""

    choices: Choices
    how: Mapping[str, str]
    beyond: tuple[str, ...]


def converted(table: WeaponDocument, measures: Measures, game: Game) -> Converted:
    """A figure may be worked from an earlier one, which is then the measure `figure:<key>`."""
    known = dict(measures)
    choices, hows = dict(game.form.defaults), {}
    beyond = [limit["text"] for limit in table.get("limits", ()) if holds(limit, measures)]
    caps: Choices = {}
    for key, entry in table["figures"].items():
        field, (value, how) = game.form.fields[key], work_out(entry, known)
        if isinstance(field, Amount) and value is not None:
            most = min(field.most, caps.get(key, field.most))
            if value > most:
                wanted, held = field.show(value, PLAIN), field.show(most, PLAIN)
                why = table["why_capped"] if key in caps else "the most that this game's sheet holds"
                beyond.append(f"{entry['label']} would be {wanted}, but is cut to {held}, {why}.")
                value, how = most, f"{how}, then cut"
            elif value < field.least:
                value, how = field.least, f"{how}, and never below {field.show(field.least, PLAIN)}"
        if key == table.get("capped_by"):
            # House rules may shrink the budget. Mending the caps, not the weapon, keeps every figure in order.
            largest = mended({key: value, **table["caps"][value]}, game)
            caps = {capped: largest[capped] for capped in table["caps"][value]}
        choices[key], hows[key] = value, how
        known[f"figure:{key}"] = SourceFigure(value, f"the {entry['label'].lower()} of {field.show(value, PLAIN)}")
    return _legal(choices, hows, tuple(beyond), game)


def _legal(choices: Choices, hows: Mapping[str, str], beyond: tuple[str, ...], game: Game) -> Converted:
    legal = mended(choices, game)
    how = {
        key: text + ", then changed to suit your house rules" * (legal[key] != choices[key])
        for key, text in hows.items()
    }
    return Converted(legal, how, beyond)


def mended(choices: Choices, game: Game) -> dict[str, Any]:
    """With the game's own first mend for each error."""
    choices = dict(choices)
    for _ in range(_MOST_MENDS):
        errors = [
            violation
            for violation in game.sheet(choices).violations
            if violation.severity == "error" and violation.fixes
        ]
        if not errors:
            break
        choices |= errors[0].fixes[0].changes
    return choices
