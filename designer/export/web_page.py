"""One self-contained web page: no scripts, and nothing fetched."""

from collections.abc import Iterable, Iterator
from html import escape

from designer.core.block import BlockEntry
from designer.core.game import Evaluation
from designer.export import markup
from designer.export.options import Options
from designer.export.plot import WASH, Plot, Point
from designer.export.report import ILLEGAL, Report, headline, report
from designer.export.silhouette import silhouette_svg
from designer.storage.bundled import resource

_PLOT_WIDTH, _PLOT_HEIGHT, _EM = 420, 230, 12
# The reader's font is not known, so text is taken to be as wide as in the widest of the usual ones.
_LETTER_WIDTH = 0.62 * _EM


def write(weapons: Iterable[Evaluation], options: Options) -> str:
    names, articles = [], []
    for place, weapon in enumerate(weapons, start=1):
        said = report(weapon, options)
        names.append(escape(said.name))
        articles.append(f'<article id="weapon-{place}">{"".join(_article(weapon, said, options))}</article>')
    links = "".join(f'<li><a href="#weapon-{place}">{name}</a></li>' for place, name in enumerate(names, start=1))
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{names[0] if len(names) == 1 else 'Weapons'}</title>",
        f"<style>\n{resource('templates', 'web-page.css').read_text(encoding='utf-8')}</style></head>",
        "<body>",
        *([f"<nav><h1>Weapons</h1><ul>{links}</ul></nav>"] if len(names) > 1 else []),
        *articles,
        "</body></html>",
    ]
    return "\n".join(lines) + "\n"


def _article(weapon: Evaluation, said: Report, options: Options) -> Iterator[str]:
    yield f"<header><h2>{escape(said.name)}</h2><p>{escape(said.subtitle)}</p></header>"
    for label, text, _ in said.notices:
        yield f'<p class="notice{" illegal" * (label == ILLEGAL)}"><b>{label}:</b> {escape(text)}</p>'
    yield _entries("tiles", said.entries if said.as_row else headline(weapon, options.notation))
    yield f'<div class="body">{_entries("block", said.listed)}<div>'
    if picture := silhouette_svg(weapon.game.silhouette(weapon.sheet), "currentColor"):
        yield f'<div class="silhouette" aria-hidden="true">{picture}</div>'
    if plot := Plot(weapon, options.metric, options.notation):
        caption = markup.paragraphs([plot.caption], escape)
        yield f"<figure><figcaption>{escape(plot.title)}</figcaption>{''.join(_svg(plot))}{caption}</figure>"
    yield "</div></div>"
    yield from (f"<section>{markup.section(part, escape)}</section>" for part in said.sections)
    yield f"<footer>{escape(said.credit)}</footer>"


def _entries(style: str, entries: Iterable[BlockEntry]) -> str:
    items = "".join(f"<div><dt>{escape(label)}</dt><dd>{escape(text)}</dd></div>" for label, text, _ in entries)
    return f'<dl class="{style}">{items}</dl>'


def _svg(plot: Plot) -> Iterator[str]:
    def measure(text: str) -> float:
        return len(text) * _LETTER_WIDTH

    height = _PLOT_HEIGHT + plot.legend_height(_PLOT_WIDTH, _EM, measure)
    wash, strokes, labels = plot.drawing(_PLOT_WIDTH, height, _EM, measure)
    box, title = f"0 0 {_PLOT_WIDTH} {height:.0f}", escape(plot.title)
    yield f'<svg viewBox="{box}" fill="none" font-size="{_EM}" role="img" aria-label="{title}">'
    yield f'<polygon points="{_points(wash)}" fill="{WASH}"/>'
    for points, colour, width, dashes in strokes:
        pattern = f' stroke-dasharray="{" ".join(f"{dash * width:.1f}" for dash in dashes)}"' if dashes else ""
        yield f'<polyline points="{_points(points)}" stroke="{colour}" stroke-width="{width:.2f}"{pattern}/>'
    for x, y, text, anchor, colour in labels:
        yield f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'
    yield "</svg>"


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
