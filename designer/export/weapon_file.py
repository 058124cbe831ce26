"""A design file that carries the house rules that its weapon uses."""

from collections.abc import Iterable
from itertools import islice

from designer.core.errors import InvalidInput
from designer.core.game import Evaluation
from designer.export.options import Options
from designer.storage.design_file import encode_design
from designer.storage.sharing import shared


def write(weapons: Iterable[Evaluation], options: Options) -> str:
    designs = [shared(design, game, options.notes) for design, game, _ in islice(weapons, 2)]
    if len(designs) != 1:
        raise InvalidInput.because("A design file holds one weapon; save several to a folder.")
    return encode_design(designs[0]).decode()
