"""Fills a template in Jinja2's sandbox, which guards files and code, and in a process that can be stopped."""

import json
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from traceback import walk_tb
from typing import NamedTuple

from jinja2 import DictLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from designer.core.errors import InputIssue, InvalidInput
from designer.core.work import Work, blocking

SECONDS, SECONDS_A_WEAPON = 1.0, 0.005
CHARACTERS, CHARACTERS_A_WEAPON = 5_000_000, 50_000
MEBIBYTES, MEBIBYTES_A_WEAPON = 512, 0.5

_SECONDS_TO_START = 30
_POLL_SECONDS = 0.01


class _Request(NamedTuple):
    """What the process is sent. Each of `weapons` is a JSON text."""

    source: str
    escape_html: bool
    weapons: Sequence[str]

    def limit(self, base: float, for_each_weapon: float) -> float:
        return base + for_each_weapon * len(self.weapons)


def fill_template(source: str, escape_html: bool, weapons: Sequence[str]) -> Work[str]:
    """Fills a template in, in a process of its own.

    Each of `weapons` is a JSON text. Raises `InvalidInput`. Dropping the work stops the process.
    """
    request = _Request(source, escape_html, weapons)
    seconds = request.limit(SECONDS, SECONDS_A_WEAPON)
    # A new Python would otherwise look for modules in the current folder first.
    os.environ["PYTHONSAFEPATH"] = "1"
    # Forking would copy the window's threads, and Windows cannot.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    try:
        with theirs:
            yield from blocking(process.start)
        yield from _receive(ours, _SECONDS_TO_START, "could not be started")
        yield from blocking(lambda: ours.send(request))
        return (yield from _receive(ours, seconds, f"runs for longer than the limit of {seconds:.1f} s"))
    except EOFError, OSError:
        raise InvalidInput.because("stopped before it was finished") from None
    finally:
        if process.pid is not None:
            process.kill()
            process.join()
        ours.close()


def _receive(connection: Connection, seconds: float, cause_if_late: str) -> Work[str]:
    """Waits a moment at a time, because the window's saves need the same worker thread."""
    deadline = time.monotonic() + seconds
    while not (yield from blocking(lambda: connection.poll(_POLL_SECONDS))):
        if time.monotonic() > deadline and not connection.poll():
            raise InvalidInput.because(cause_if_late)
        yield None
    answer: str | InputIssue = yield from blocking(connection.recv)
    if isinstance(answer, InputIssue):
        raise InvalidInput(answer)
    return answer


def _serve(connection: Connection) -> None:
    """Answers one request, which is the whole life of the process."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    connection.send("ready")
    request: _Request = connection.recv()
    _limit_memory(request.limit(MEBIBYTES, MEBIBYTES_A_WEAPON))
    try:
        connection.send(_render(request))
    except Exception as failure:  # A template can raise whatever Python's operators can.
        connection.send(InputIssue(_line_of(failure), _cause_of(failure)))


def _exit_with_parent() -> None:
    """Ends the process with its parent, so that an endless template cannot outlive a killed program."""
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)


def _limit_memory(mebibytes: float) -> None:
    """Limits the memory of this process.

    Only Linux enforces such a limit. Elsewhere the time limit bounds what a template can use.
    """
    if sys.platform == "linux":
        import resource

        limit = int(mebibytes * 2**20)
        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def _render(request: _Request) -> str:
    environment = ImmutableSandboxedEnvironment(
        autoescape=request.escape_html,
        loader=DictLoader({}),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    template = environment.from_string(request.source)
    limit = int(request.limit(CHARACTERS, CHARACTERS_A_WEAPON))
    pieces, length = [], 0
    for piece in template.generate(weapons=list(map(json.loads, request.weapons))):
        pieces.append(piece)
        length += len(piece)
        if length > limit:
            raise SecurityError(f"makes more than the limit of {limit:,} characters")
    return "".join(pieces)


def _line_of(failure: Exception) -> str:
    if isinstance(failure, TemplateSyntaxError):
        return f"line {failure.lineno}"
    lines = [line for frame, line in walk_tb(failure.__traceback__) if frame.f_code.co_filename == "<template>"]
    return f"line {lines[-1]}" if lines else ""


def _cause_of(failure: Exception) -> str:
    if isinstance(failure, TemplateSyntaxError):
        return failure.message or "is not valid"
    if isinstance(failure, TemplateNotFound):
        return "a template cannot include, import or extend another file"
    if isinstance(failure, RecursionError | SyntaxError):
        return "calls itself without end, or is nested too deeply"
    if isinstance(failure, MemoryError):
        return "needs more memory than the limit"
    return str(failure)[:300] or type(failure).__name__
