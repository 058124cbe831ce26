"""Input that cannot be used, and the words for why."""

from collections.abc import Iterable
from typing import NamedTuple


class InputIssue(NamedTuple):
    """One thing wrong with some input. `key` is its dotted path, and `column` its place in a formula, if any."""

    key: str
    cause: str
    column: int = 0


class InvalidInput(Exception):
    """One or more issues in a file, a code or a typed value. Its text is one line an issue."""

    def __init__(self, *issues: InputIssue, source: str = "") -> None:
        super().__init__(*issues)
        self.issues = issues
        self.source = source

    @classmethod
    def because(cls, cause: str, key: str = "", source: str = "") -> InvalidInput:
        return cls(InputIssue(key, cause), source=source)

    def under(self, key: str) -> list[InputIssue]:
        """The issues as seen from the table that holds `key`."""
        return [issue._replace(key=f"{key}.{issue.key}" if issue.key else key) for issue in self.issues]

    def found_in(self, source: object) -> InvalidInput:
        return InvalidInput(*self.issues, source=str(source))

    def __str__(self) -> str:
        lines = [": ".join(filter(None, (self.source, issue.key, issue.cause))) for issue in self.issues]
        return "\n".join(map(one_line, lines))


def one_line(text: str) -> str:
    """Text with its line breaks and control characters spelt out, so that it cannot pose as more messages."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


def fold(key: str) -> str:
    """A key or id with case and stray spaces taken out."""
    return key.strip().casefold()


def nearest(word: str, known: Iterable[str], cutoff: float = 0.0) -> str | None:
    import difflib

    spellings = {fold(key): key for key in known}
    matches = difflib.get_close_matches(fold(word)[:100], spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def unknown(noun: str, word: str, known: Iterable[str]) -> str:
    """The cause for a misspelt word, with the nearest right one."""
    match = nearest(word, known)
    return f"unknown {noun} {quoted(word)}" + (f"; the nearest is {quoted(match)}" if match else "")
