"""The `--require` option, which `find` and `stock` share."""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence

from designer.commands.inputs import BadUsage
from designer.core.errors import InvalidInput, one_line, quoted
from designer.core.search import Search
from designer.finder.parsing import parse_requirement
from designer.finder.question import Requirement

MOST_REQUIREMENTS = 30


def add_require_argument(parser: ArgumentParser) -> None:
    help = 'a limit, with <= or >=, such as "cost<=1000" or "effort<=standard"; repeatable'
    parser.add_argument("--require", action="append", default=[], metavar='"KEY<=VALUE"', help=help)


def requirements(search: Search, texts: Sequence[str]) -> tuple[Requirement, ...]:
    if len(texts) > MOST_REQUIREMENTS:
        raise BadUsage(f"--require is given {len(texts):,} times; the limit is {MOST_REQUIREMENTS}")
    return tuple(parsed("require", parse_requirement, search, text) for text in texts)


def parsed[Parsed](flag: str, parse: Callable[[Search, str], Parsed], search: Search, text: str) -> Parsed:
    try:
        return parse(search, text)
    except InvalidInput as invalid:
        raise BadUsage(one_line(f"--{flag} {quoted(text)}: {invalid}")) from None
