"""`weapon-designer convert`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from designer.commands.inputs import BadUsage, add_rules_arguments, game_named, one_design, protect
from designer.convert import convert, excesses, targets
from designer.core.errors import fold, one_line
from designer.storage.design_file import SUFFIX, encode_design
from designer.storage.files import FreeNames, file_stem, reading, write_whole, writing
from designer.storage.game_file import games_in
from designer.storage.games import OwnGames
from designer.systems import MAIN_SYSTEM


def add_arguments(parser: ArgumentParser) -> None:
    systems = f"{', '.join(targets(MAIN_SYSTEM))}, or the id of a game of your own"
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--to", required=True, type=fold, metavar="SYSTEM", help=systems)
    output = "a design file, or a folder to add one to (default: standard output)"
    parser.add_argument("-o", "--output", metavar="OUT", help=output)
    add_rules_arguments(parser)


def run(arguments: Namespace) -> int:
    source, games = one_design(arguments)
    if arguments.output and arguments.to not in games:
        # As for `stock` and `import`, the game may be where the weapon is going.
        place = Path(arguments.output)
        games = OwnGames(games, partial(games_in, place if os.path.isdir(place) else place.parent))  # noqa: PTH112
    if game_named("--to", arguments.to, games).builds is None:
        raise BadUsage(f"--to: expected one of {', '.join(targets(MAIN_SYSTEM, games))}")
    with reading(arguments.file):
        design = convert(source, arguments.to, games)
    for excess in excesses(design, games[design.system]):
        print(one_line(f"{arguments.file}: {excess}"), file=sys.stderr)
    data = encode_design(design)
    if arguments.output is None:
        sys.stdout.write(data.decode())
        return 0
    with writing(arguments.output):
        output = _destination(arguments.output, design.name)
        protect(output, SUFFIX, [arguments.file], arguments)
        write_whole(output, data)
    return 0


def _destination(output: str, name: str) -> Path:
    """Picks the file to write: in a folder, a name that nothing there has yet."""
    path = Path(output)
    if not (path.is_dir() or output.endswith(("/", os.sep))):
        return path
    path.mkdir(exist_ok=True)
    return path / FreeNames(held.name for held in path.iterdir()).take(file_stem(name), SUFFIX)
