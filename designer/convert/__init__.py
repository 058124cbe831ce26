"""Builds in any game: a weapon's figures from Semiautomagic's choices, by the mappings in `convert.toml`."""

from designer.convert.accounts import account, accounts, excesses, idle_options, remarks
from designer.convert.editing import (
    built,
    completed,
    convert,
    rebuilt,
    reset,
    targets,
    typed_over,
    with_build,
    with_differences_typed,
)

__all__ = [
    "account",
    "accounts",
    "built",
    "completed",
    "convert",
    "excesses",
    "idle_options",
    "rebuilt",
    "remarks",
    "reset",
    "targets",
    "typed_over",
    "with_build",
    "with_differences_typed",
]
