"""Stat blocks as plain text, each in its game's own layout."""

from collections.abc import Iterable, Iterator

from designer.core.block import BlockEntry
from designer.core.game import Evaluation
from designer.export.columns import columns
from designer.export.options import Options
from designer.export.report import Report, headline, report

_Summary = dict[str, list[tuple[str, tuple[BlockEntry, ...]]]]


def write(weapons: Iterable[Evaluation], options: Options) -> str:
    """Several weapons begin with a table for each game."""
    blocks = []
    by_game: _Summary = {}
    for weapon in weapons:
        said = report(weapon, options)
        figures = said.entries if said.as_row else headline(weapon, options.notation)
        by_game.setdefault(said.game, []).append((said.name + " (illegal)" * (not weapon.sheet.legal), figures))
        blocks.append(_joined(_lines(said)))
    return "\n".join([*(_tables(by_game) if len(blocks) > 1 else ()), *blocks])


def _tables(by_game: _Summary) -> Iterator[str]:
    for game, weapons in by_game.items():
        labels = list(dict.fromkeys(entry.label for _, figures in weapons for entry in figures))
        rows = [[game, *labels]]
        for name, figures in weapons:
            texts = {entry.label: entry.text for entry in figures}
            rows.append([name, *(texts.get(label, "") for label in labels)])
        head, *body = columns(rows)
        yield _joined([head, "-" * len(head), *body])


def _lines(said: Report) -> Iterator[str]:
    yield said.name
    if said.kind:
        yield said.kind
    yield from columns(said.row)
    yield from (f"{said.bullet}{entry.label}: {entry.text}" for entry in said.listed)
    yield from (f"{entry.label}: {entry.text}" for entry in said.notices)
    for title, rows, lines in said.sections:
        yield from ("", title)
        yield from (f"  {line}".rstrip() for line in (*columns(rows), *lines))


def _joined(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
