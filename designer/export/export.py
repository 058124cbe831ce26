"""One export: which weapons, in what format, and for whom."""

from collections.abc import Generator, Iterable, Iterator, Sequence

from designer.core.game import Evaluation
from designer.core.work import Step
from designer.export.formats import Format
from designer.export.options import Options
from designer.export.player_copy import readers_copy

Pieces = Generator[str | Step, None, None]
"""What a writer yields: its text, about a weapon at a time, and between the pieces any step of `Work`."""


class Export:
    """Weapons on their way out. It can be written once.

    `names` are known beforehand, for an index and for progress. Each of `evaluations` is taken only when a writer
    reaches it, so an export of any length needs little memory.
    """

    def __init__(
        self, format: Format, options: Options, names: Sequence[str], evaluations: Iterable[Evaluation]
    ) -> None:
        self.format = format
        self.options = options
        self.names = names
        self._evaluations = evaluations
        self._written = 0

    @classmethod
    def of(cls, format: Format, options: Options, weapons: Sequence[Evaluation]) -> "Export":
        return cls(format, options, [weapon.design.name for weapon in weapons], weapons)

    @property
    def count(self) -> int:
        return len(self.names)

    @property
    def progress(self) -> float:
        return self._written / max(self.count, 1)

    def weapons(self) -> Iterator[Evaluation]:
        """Each as the reader may see it. There is no other way to them, so no format can show more."""
        for weapon in self._evaluations:
            yield readers_copy(weapon, self.format, self.options)
            self._written += 1
