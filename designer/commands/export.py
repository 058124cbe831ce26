"""`weapon-designer export`."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from designer.commands.inputs import (
    BadUsage,
    add_rules_arguments,
    add_situation_argument,
    evaluations,
    games_in_force,
    load_designs,
    protect,
)
from designer.commands.qt_needs import importing_qt
from designer.core.errors import fold, unknown
from designer.core.game import Evaluation
from designer.core.notation import UNIT_SYSTEMS, Notation
from designer.export.batch import Batch
from designer.export.formats import FORMATS, Format
from designer.export.options import PAPERS, Options
from designer.export.output import encode_text, save_with
from designer.storage.design_file import SUFFIX

_LAYOUTS = {layout: None for each in FORMATS.values() for layout in each.layouts}
_FLAGS = {"full": "full", "notes": "notes", "notation": "units"} | {
    name: name for name in ("paper", "layout", "template", "metric")
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FILE_OR_DIR")
    add("--format", choices=FORMATS, type=fold, metavar="F", help=f"{', '.join(FORMATS)} (default: text)")
    add("-o", "--output", metavar="OUT", help="a file, or a folder for a file a weapon (default: standard output)")
    add("--full", action="store_true", help="add the odds, the breakdowns, and the rulings and assumptions")
    add("--notes", action="store_true", help="include the game master's notes")
    add("--units", choices=UNIT_SYSTEMS, type=fold, help="(default: each game's own)")
    add("--paper", choices=PAPERS, type=fold, help="for pdf (default: a4)")
    add("--layout", choices=_LAYOUTS, type=fold, help="cards or page for pdf; cards or plot for png (default: cards)")
    add("--metric", type=fold, metavar="KEY", help="what the plot shows, such as damage (default: hit)")
    add("--template", type=Path, metavar="FILE", help="your own Jinja2 template; implies --format template")
    add_rules_arguments(parser)
    add_situation_argument(parser)


def run(arguments: Namespace) -> int:
    format = FORMATS[arguments.format or ("template" if arguments.template else "text")]
    options = _options(arguments, format)
    if arguments.output:
        protect(Path(arguments.output), _inputs(arguments), arguments)
    elif not format.is_text:
        raise BadUsage(f"--format {format.id} needs -o OUT")
    games = games_in_force(arguments)
    designs, all_usable = load_designs(arguments.paths, games)
    weapons = evaluations(designs, games, arguments.settings, lenient=not all_usable)
    if arguments.metric and weapons:
        _check_metric(arguments.metric, weapons)
    if not arguments.output:
        _print(format, weapons, options)
    elif weapons:  # With no usable design, an earlier export is worth more than an empty one.
        _save(format, weapons, arguments.output, options)
    return 0 if all_usable else 1


def _options(arguments: Namespace, format: Format) -> Options:
    for field, flag in _FLAGS.items():
        if getattr(arguments, flag) and field not in format.options:
            raise BadUsage(f"--{flag} does not apply to --format {format.id}")
    if arguments.layout and arguments.layout not in format.layouts:
        raise BadUsage(f"--layout for {format.id} is {' or '.join(format.layouts)}")
    if "template" in format.options and not arguments.template:
        raise BadUsage("--format template needs --template FILE")
    given = {field: value for field, flag in _FLAGS.items() if (value := getattr(arguments, flag))}
    return Options(**given)._replace(notation=Notation(arguments.units or "game"))


def _check_metric(metric: str, weapons: Sequence[Evaluation]) -> None:
    known = {stat.key for game in {weapon.game for weapon in weapons} for stat in game.plottable()}
    if metric not in known:
        raise BadUsage(f"--metric: {unknown('key', metric, sorted(known))}")


def _inputs(arguments: Namespace) -> Iterator[Path]:
    if arguments.template:
        yield arguments.template
    for path in arguments.paths:
        yield path
        for folder, _, names in os.walk(path):
            yield from (Path(folder, name) for name in names if name.lower().endswith(SUFFIX))


def _print(format: Format, weapons: Sequence[Evaluation], options: Options) -> None:
    if format.needs_folder(len(weapons)):
        raise BadUsage(f"--format {format.id} writes a file a weapon, so several need -o FOLDER")
    if weapons or format.id == "json":
        data = encode_text(format, Batch(weapons), options)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # CSV has line ends of its own.
        print(data.decode(), end="")


def _save(format: Format, weapons: Sequence[Evaluation], output: str, options: Options) -> None:
    encode = encode_text
    if not format.is_text:
        with importing_qt():
            from designer.gui.printing.output import encode_picture

        encode = encode_picture
    save_with(encode, format, Batch(weapons), Path(output), options, folder=output.endswith(("/", os.sep)))
