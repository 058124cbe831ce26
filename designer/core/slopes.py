"""Which effects move a figure, and which way. A searchable game declares this beside each rule, for the finder.

The finder prunes by these declarations, so it raises `UndeclaredEffect` when it sees one that is incomplete.
"""

from collections.abc import Mapping

from designer.core.stats import LESS, MORE

Slopes = Mapping[str, int]
"""Every effect that can change one figure, with `MORE`, `LESS` or `UNORDERED`. Any other must leave it alone."""

UNORDERED = 0


class UndeclaredEffect(Exception):
    """A rule and its declared slopes disagree. This is a mistake in the program, never in the user's input."""


def rising(*effects: str) -> dict[str, int]:
    """Declares effects of which more never lowers the figure."""
    return dict.fromkeys(effects, MORE)


def falling(*effects: str) -> dict[str, int]:
    """Declares effects of which more never raises the figure."""
    return dict.fromkeys(effects, LESS)


def unordered(*effects: str) -> dict[str, int]:
    """Declares effects that may move the figure either way. Only they may decide whether there is a figure at all."""
    return dict.fromkeys(effects, UNORDERED)
