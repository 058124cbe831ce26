"""Markdown in which any text stays text."""

import re
from collections.abc import Iterable, Sequence
from string import punctuation

_MARKUP = re.compile(f"[{re.escape(punctuation)}]")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first cell of each row is its heading."""
    lines = [_line(map(escaped, headings)), _line("---" for _ in headings)]
    for first, *rest in rows:
        lines.append(_line([f"**{escaped(first)}**", *map(escaped, rest)]))
    return "\n".join(lines)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
