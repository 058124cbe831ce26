"""Jinja2's sandbox, which guards files and code, with limits on time and size, which it does not guard."""

import re
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from functools import wraps
from traceback import walk_tb
from typing import Any

from jinja2 import DictLoader, StrictUndefined, Template, TemplateNotFound, TemplateSyntaxError, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from designer.core.errors import InvalidInput

SECONDS, SECONDS_A_WEAPON = 1.0, 0.005
CHARACTERS, CHARACTERS_A_WEAPON = 5_000_000, 50_000
LARGEST_ARGUMENT = 1000

_MOST_BITS = 4096
_REPORT_EVERY = 0.05
_METHODS = {"count", "get", "index", "items", "keys", "values", "startswith", "endswith", "split"}
_METHODS |= {"splitlines", "strip", "lstrip", "rstrip", "capitalize", "lower", "title", "upper"}
_WIDE_FIELD = re.compile(r"%(\([^)]*\))?[-+#0 ]*(\d*\.)?(\*|\d{4})")
# The filters that take a size, and those that put an argument in many places.
_SIZING = ("batch", "center", "indent", "round", "slice", "tojson")
_REPEATING = ("indent", "join", "replace", "urlize", "wordwrap")


class _Interrupted(BaseException):
    """Carries an exception of the caller's own, such as a cancellation, out through the template."""


class Sandbox(SandboxedEnvironment):
    """For one template, filled once. `report` is called now and then while it runs."""

    intercepted_binops = frozenset(("+", "*", "**", "%"))

    def __init__(self, escaping: bool, report: Callable[[], None]) -> None:
        super().__init__(
            autoescape=escaping,
            loader=DictLoader({}),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            optimized=False,
        )
        self._report, self._reported = report, 0.0
        self._allow(0)
        del self.globals["lipsum"]
        self.filters = {name: self._limited(name, function) for name, function in self.filters.items()}
        # Asking for the context stops Jinja2 from running these while it compiles.
        self.filters["each turn"] = pass_context(lambda _, items: self._each_turn(items))
        self.filters["measured"] = pass_context(lambda _, value: self._measured(value))
        vars(self)["concat"] = self._joined

    def compiled(self, source: str) -> Template:
        try:
            return self.from_string(_Checks().visit(self.parse(source)).set_environment(self))
        except TemplateSyntaxError as failure:
            raise InvalidInput.because(failure.message or "is not valid", f"line {failure.lineno}") from None
        except (RecursionError, SyntaxError, ValueError):
            raise InvalidInput.because("is nested too deeply, or holds a number with too many digits") from None
        except _Interrupted as interrupted:
            raise interrupted.args[0] from None

    def filled(self, template: Template, weapons: list[dict[str, Any]]) -> str:
        self._allow(len(weapons))
        try:
            return template.render(weapons=weapons)
        except _Interrupted as interrupted:
            raise interrupted.args[0] from None
        except Exception as failure:  # A template can raise whatever Python's operators can.
            lines = [line for frame, line in walk_tb(failure.__traceback__) if frame.f_code.co_filename == "<template>"]
            raise InvalidInput.because(_cause(failure), f"line {lines[-1]}" if lines else "") from None

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Methods such as `ljust` could make a text of any size in one step, so only the harmless ones are allowed."""
        if isinstance(obj, str | list | dict | int) and callable(value) and attr not in _METHODS:
            return False
        return super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> None:
        """Leaves `str.format` to be refused like the other methods."""

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._tick()
        return self._measured(super().call(context, function, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "*":
            for count, repeated in ((left, right), (right, left)):
                if isinstance(count, int) and isinstance(repeated, Sized):
                    self._check_size(count * self._size(repeated))
        if operator == "%" and isinstance(left, str):
            _check_fields(left)
        if operator in ("*", "**") and isinstance(left, int) and isinstance(right, int):
            bits = left.bit_length() * right if operator == "**" else left.bit_length() + right.bit_length()
            if bits > _MOST_BITS:
                raise SecurityError("makes a number that is too large")
        return self._measured(super().call_binop(context, operator, left, right))

    def _allow(self, weapons: int) -> None:
        self._seconds = SECONDS + SECONDS_A_WEAPON * weapons
        self._deadline = time.thread_time() + self._seconds
        self._characters = CHARACTERS + CHARACTERS_A_WEAPON * weapons

    def _tick(self) -> None:
        if time.monotonic() - self._reported > _REPORT_EVERY:
            if time.thread_time() > self._deadline:
                raise SecurityError(f"runs for longer than the limit of {self._seconds:.1f} s")
            try:
                self._report()
            except Exception as cancelled:
                raise _Interrupted(cancelled) from None
            self._reported = time.monotonic()

    def _check_size(self, size: int) -> None:
        if size > self._characters:
            raise SecurityError(f"makes more than the limit of {self._characters:,} characters")

    def _size(self, value: Any) -> int:
        if isinstance(value, list | tuple | dict):
            self._tick()
            return 1 + sum(map(self._size, value.values() if isinstance(value, dict) else value))
        return len(value) if isinstance(value, str) else 1

    def _measured(self, value: Any) -> Any:
        self._check_size(self._size(value))
        return value

    def _each_turn(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._tick()
            yield item

    def _joined(self, pieces: Iterable[str]) -> str:
        kept, size = [], 0
        for piece in pieces:
            kept.append(piece)
            size += len(piece)
            try:
                self._check_size(size)
            except SecurityError as failure:
                if isinstance(pieces, Generator):
                    pieces.throw(failure)  # Raised from inside the template, it has a line number.
                raise
        return "".join(kept)

    def _limited(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        start = 1 if hasattr(function, "jinja_pass_arg") else 0

        @wraps(function)
        def limited(*args: Any, **kwargs: Any) -> Any:
            self._tick()
            if name == "join":
                args = (args[0], list(args[1]), *args[2:])
            value, *settings = *args[start:], *kwargs.values()
            if name == "format":
                _check_fields(str(value))
            elif name in _SIZING and any(_too_large(setting) for setting in settings):
                raise SecurityError(f"gives {name} a number above the limit of {LARGEST_ARGUMENT:,}")
            if name in _REPEATING and isinstance(value, Sized) and settings:
                self._check_size(len(value) * max(map(self._size, settings)))
            result = function(*args, **kwargs)
            return self._measured(result) if isinstance(result, str) else result

        return limited


class _Checks(NodeTransformer):
    """Routes each loop, and each expression that can double a value, through the sandbox's checks."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node, *args, **kwargs)
        if isinstance(node, nodes.For):
            node.iter = _filtered(node.iter, "each turn")
        grows = isinstance(node, nodes.Concat | nodes.List | nodes.Dict | nodes.Tuple)
        return _filtered(node, "measured") if grows and getattr(node, "ctx", "load") == "load" else node


def _filtered(node: nodes.Node, name: str) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


def _too_large(setting: Any) -> bool:
    return isinstance(setting, int) and abs(setting) > LARGEST_ARGUMENT


def _check_fields(pattern: str) -> None:
    if _WIDE_FIELD.search(pattern):
        raise SecurityError("formats a field that is too wide")


def _cause(failure: Exception) -> str:
    if isinstance(failure, RecursionError):
        return "calls itself without end"
    if isinstance(failure, TemplateNotFound):
        return "a template cannot include, import or extend another file"
    return str(failure)[:300] or type(failure).__name__
