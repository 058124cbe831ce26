"""What the user may choose about an export."""

from pathlib import Path
from typing import NamedTuple

from designer.core.notation import PLAIN, Notation

PAPERS = {"a4": "A4", "letter": "Letter"}


class Options(NamedTuple):
    """How an export is written. A format heeds only what its `Format.options` and `Format.layouts` name.

    It is a Player copy unless `game_master`. The command eases that in two ways: `own_records` keeps the tags and
    a conversion's source, and `keep_target` the target, which it has only if `--set` asked for one.

    A `layout` that the format lacks means its first, and a `metric` that a game cannot plot means the chance to
    hit, so one record serves every format and any mix of games.
    """

    full: bool = False
    game_master: bool = False
    own_records: bool = False
    keep_target: bool = False
    notation: Notation = PLAIN
    paper: str = "a4"
    layout: str = "cards"
    template: Path | None = None
    metric: str = "hit"
    price: bool = True
