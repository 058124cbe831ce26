"""Markdown in which any text stays text."""

import re
from collections.abc import Iterable, Sequence
from string import punctuation

_MARKUP = re.compile(f"[{re.escape(punctuation)}]")
_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}]+")
_AFTER_FIGURE = re.compile(r"(?<=\d) (?=[^\W\d])")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _SPACES.sub(" ", text).strip())


def unbroken(text: str) -> str:
    """So that a narrow column does not part a figure from its unit."""
    return _AFTER_FIGURE.sub("\N{NO-BREAK SPACE}", text)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first cell of each row is its heading."""
    lines = [_line(map(escaped, headings)), _line("---" for _ in headings)]
    for first, *rest in rows:
        lines.append(_line([f"**{escaped(first)}**", *map(escaped, rest)]))
    return "\n".join(lines)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
