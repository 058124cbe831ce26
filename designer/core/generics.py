"""Type variables with defaults, so that code outside the games can write a bare `Game`, `Derived` or `Field`."""

import typing

__all__ = ["TypeVar"]

if typing.TYPE_CHECKING:
    from typing_extensions import TypeVar
else:

    def TypeVar(name, *, default, **options):
        """Only the type checker reads `default`, which Python accepts from 3.13."""
        return typing.TypeVar(name, **options)
