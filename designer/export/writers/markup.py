"""The pieces of HTML that the web page and the Foundry journal share. `safe` turns text into HTML."""

from collections.abc import Callable, Iterable, Sequence

from designer.export.sections import Section

Safe = Callable[[str], str]


def table(rows: Sequence[Sequence[str]], safe: Safe) -> str:
    if not rows:
        return ""
    head = "".join(f'<th scope="col">{safe(cell)}</th>' for cell in rows[0])
    body = "".join(_row(cells, safe) for cells in rows[1:])
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _row(cells: Sequence[str], safe: Safe) -> str:
    return "<tr>" + "".join(f"<td>{safe(cell)}</td>" for cell in cells) + "</tr>"


def paragraphs(lines: Iterable[str], safe: Safe) -> str:
    return "".join(f"<p>{safe(line)}</p>" for line in lines if line)


def section(part: Section, safe: Safe) -> str:
    return f"<h3>{safe(part.title)}</h3>{table(part.rows, safe)}{paragraphs(part.lines, safe)}"
