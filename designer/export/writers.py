"""Which function writes each text format."""

from collections.abc import Callable

from designer.export import bbcode, data, designs, discord, foundry, markdown, roll20, spreadsheet, text
from designer.export.export import Export, Pieces


def _web_page(export: Export) -> Pieces:
    # This and the next take longer to import than the others take to write a weapon.
    from designer.export import web_page

    return web_page.write(export)


def _template(export: Export) -> Pieces:
    from designer.export import template

    return template.write(export)


WRITERS: dict[str, Callable[[Export], Pieces]] = {
    "text": text.write,
    "markdown": markdown.write,
    "discord": discord.write,
    "bbcode": bbcode.write,
    "html": _web_page,
    "csv": spreadsheet.write,
    "json": data.write,
    "roll20": roll20.write,
    "foundry": foundry.write,
    "code": designs.write_codes,
    "weapon": designs.write_file,
    "template": _template,
}
