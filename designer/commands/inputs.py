"""The arguments that the commands share: house rules, the situation and design files."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from designer.core.design import Design
from designer.core.errors import InvalidInput, fold, one_line, quoted, unknown
from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.storage.design_file import load_design
from designer.storage.files import reading
from designer.storage.folders import armoury_folder, belongs_to
from designer.storage.games import Games
from designer.storage.gathering import load_each
from designer.storage.house_rules import FILE_NAME, load_house_rules


class BadUsage(Exception):
    """The command line itself is wrong."""


def add_rules_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", type=Path, metavar="FILE", help="house rules (default: the armoury's)")
    parser.add_argument("--armoury", type=Path, metavar="DIR", help="the folder of your weapons and house rules")


def add_situation_argument(parser: ArgumentParser) -> None:
    help = "the shooter, target or mode, such as strength=2; repeatable"
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", dest="settings", help=help)


def games_in_force(arguments: Namespace) -> Games:
    if arguments.rules:
        return load_house_rules(arguments.rules)
    path = armoury_folder(arguments.armoury) / FILE_NAME
    with reading(path):
        found = path.exists()
    return load_house_rules(path) if found else Games()


def situations(settings: Sequence[str], games: Iterable[Game], lenient: bool) -> dict[str, Choices]:
    """Each game's situation. A setting need only suit one of the games: `cover=good` means nothing to most.

    If `lenient`, one that suits none is no error either, since it may have been meant for an unusable file.
    """
    chosen: dict[Game, dict[str, object]] = {game: {} for game in games}
    for setting in settings:
        typed, equals, text = setting.partition("=")
        typed = fold(typed).replace("-", "_")
        if not equals:
            raise BadUsage(f"--set {quoted(setting)}: expected KEY=VALUE")
        keys = {game: game.mode_key if typed == "mode" else typed for game in chosen}
        fields = {game: game.situation.fields[key] for game, key in keys.items() if key in game.situation.fields}
        if not (fields or lenient):
            raise BadUsage(f"--set: {unknown('key', typed, [key for game in chosen for key in game.situation.fields])}")
        refusals = {}
        for game, field in fields.items():
            try:
                chosen[game][field.key] = field.parse(text)
            except InvalidInput as invalid:
                refusals[game] = f"--set {typed}: {invalid}"
        if refusals and len(refusals) == len(fields) and not lenient:
            raise BadUsage(next(iter(refusals.values())))
        for game, refusal in refusals.items():
            print(f"{refusal}; {game.name} designs keep their default", file=sys.stderr)
    return {game.id: values for game, values in chosen.items()}


def evaluations(
    designs: Sequence[Design], games: Games, settings: Sequence[str], lenient: bool = False
) -> list[Evaluation]:
    in_use = [games[system] for system in dict.fromkeys(design.system for design in designs)]
    by_game = situations(settings, in_use, lenient)
    return [games[design.system].evaluate(design, by_game[design.system]) for design in designs]


def one_evaluation(arguments: Namespace) -> Evaluation:
    """For a command with one `file`."""
    games = games_in_force(arguments)
    return evaluations([load_design(arguments.file, games)], games, arguments.settings)[0]


def load_designs(paths: Sequence[Path], games: Games) -> tuple[list[Design], bool]:
    """The usable designs in these files and folders, and whether all were. Faults go to standard error."""
    designs, all_usable = [], True
    for loaded in load_each(paths, games):
        if isinstance(loaded, InvalidInput):
            print(loaded, file=sys.stderr)
            all_usable = False
        else:
            designs.append(loaded)
    return designs, all_usable


def protect(output: Path, inputs: Iterable[Path], arguments: Namespace) -> None:
    """Refuses an output that would replace an input, the house rules or anything of the armoury's."""
    # `os.path` takes a path that cannot be examined for one that is not there; reading or writing it says why.
    if not os.path.isfile(output):
        return
    armoury = armoury_folder(arguments.armoury)
    if any(
        os.path.exists(path) and path.samefile(output) for path in (*inputs, arguments.rules or armoury / FILE_NAME)
    ):
        raise BadUsage(one_line(f"-o {output} would overwrite one of the input files"))
    if belongs_to(armoury, output):
        raise BadUsage(one_line(f"-o {output} would overwrite a file of the armoury"))
