"""`weapon-designer stock`."""

import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from hashlib import blake2s
from pathlib import Path

from designer.commands.find import add_require_argument, requirements
from designer.commands.inputs import BadUsage, add_rules_arguments, game_named
from designer.core.design import Design
from designer.core.errors import fold, one_line
from designer.core.game import Game
from designer.core.loadouts.loadout import SHOP, Loadout
from designer.core.notation import PLAIN, counted
from designer.core.work import finish
from designer.export.text_layout import columns
from designer.stock.shop import MOST_GUNS, USUAL_COUNT, limits_for, stock_shop, stocked_lines
from designer.storage import design_file, loadout_file
from designer.storage.design_listing import load_each
from designer.storage.files import FreeNames, file_stem, write_whole, writing
from designer.storage.folders import RulesInForce
from designer.storage.games import Games
from designer.systems import MAIN_SYSTEM, NAMES

_LOADOUT_NAME = "Shop"
_SEEDS = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    system = f"the game: {', '.join(NAMES)} or your own (default: {MAIN_SYSTEM})"
    parser.add_argument("--system", default=MAIN_SYSTEM, type=fold, metavar="SYSTEM", help=system)
    count = f"how many guns, up to {MOST_GUNS:,} (default: {USUAL_COUNT})"
    parser.add_argument("--count", type=int, default=USUAL_COUNT, metavar="N", help=count)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same guns (default: a new one)")
    add_require_argument(parser)
    output = "the folder to add the guns and their loadout to"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help=output)
    add_rules_arguments(parser)


def run(arguments: Namespace) -> int:
    if not 1 <= arguments.count <= MOST_GUNS:
        raise BadUsage(f"--count is from 1 to {MOST_GUNS:,}, not {arguments.count:,}")
    folder: Path = arguments.output
    games = RulesInForce(arguments.rules, arguments.armoury).for_file(folder / _LOADOUT_NAME)
    game = game_named("--system", arguments.system, games)
    seed = secrets.randbelow(_SEEDS) if arguments.seed is None else arguments.seed
    stock = finish(stock_shop(game, arguments.count, seed, requirements(limits_for(game), arguments.require)))
    shortfall = stock.shortfall(game, PLAIN)
    if shortfall:
        print(one_line(f"{shortfall} Nothing was written."), file=sys.stderr)
        return 1
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        loadout = _write(folder, _with_ids(stock.guns, seed, _ids_in(folder, games)))
    print("\n".join(_table(game, stock.guns)))
    print(one_line(f"{loadout}: {counted(len(stock.guns), 'gun')} from --seed {seed}"))
    return 0


def _ids_in(folder: Path, games: Games) -> set[str]:
    return {fold(found.id) for found in load_each([folder], games) if isinstance(found, Design)}


def _with_ids(guns: Sequence[Design], seed: int, taken: set[str]) -> list[Design]:
    """Gives guns ids made from the seed, so that two runs into empty folders write the same files."""
    identified = []
    for gun in guns:
        id = _digest(f"{seed} {gun.name}")
        while id in taken:
            id = _digest(id)
        taken.add(id)
        identified.append(gun.with_id(id))
    return identified


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=6).hexdigest()


def _write(folder: Path, guns: Sequence[Design]) -> Path:
    """The loadout comes last, so that it never names a gun that is not there. Returns its file."""
    names = FreeNames(held.name for held in folder.iterdir())
    for gun in guns:
        write_whole(folder / names.take(file_stem(gun.name), design_file.SUFFIX), design_file.encode_design(gun))
    path = folder / names.take(_LOADOUT_NAME, loadout_file.SUFFIX)
    loadout = Loadout(guns[0].system, path.stem, stocked_lines(guns), id=_digest(guns[0].id), purpose=SHOP.id)
    write_whole(path, loadout_file.encode_loadout(loadout))
    return path


def _table(game: Game, guns: Sequence[Design]) -> list[str]:
    return columns([[gun.name, one_line(game.summary(game.sheet(gun.choices), PLAIN))] for gun in guns])
