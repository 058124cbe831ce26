"""The formats that carry the design itself, with the house rules that it uses."""

from designer.core.errors import InvalidInput
from designer.export.export import Export, Pieces
from designer.export.player_copy import design_to_send
from designer.storage.design_file import encode_design
from designer.storage.share_codes import share_code


def write_codes(export: Export) -> Pieces:
    for weapon in export.weapons():
        yield share_code(design_to_send(weapon, export.options)) + "\n"


def write_file(export: Export) -> Pieces:
    if export.count != 1:
        raise InvalidInput.because("A design file holds one weapon; save several to a folder.")
    for weapon in export.weapons():
        yield encode_design(design_to_send(weapon, export.options)).decode()
