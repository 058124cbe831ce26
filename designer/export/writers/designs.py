"""The formats that carry the design or loadout itself, with the house rules that it uses."""

from collections.abc import Iterator

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.loadouts.loadout import Loadout
from designer.export.export import Export, Pieces
from designer.export.player_copy import refuse_to_show_list_prices, source_to_send
from designer.storage.design_file import encode_design
from designer.storage.loadout_file import encode_loadout
from designer.storage.share_codes import share_code


def write(export: Export) -> Pieces:
    return _codes(export) if export.format.id == "code" else _file(export)


def _codes(export: Export) -> Pieces:
    for source in _sources(export):
        yield share_code(source) + "\n"


def _file(export: Export) -> Pieces:
    if export.count != 1:
        raise InvalidInput.because("A file holds one weapon or loadout; save several to a folder.")
    for source in _sources(export):
        yield (encode_design(source) if isinstance(source, Design) else encode_loadout(source)).decode()


def _sources(export: Export) -> Iterator[Design | Loadout]:
    for item in export.items():
        refuse_to_show_list_prices(item, export.format, export.options)
        yield source_to_send(item, export.options)
