"""What the rows of a table become, and what there is to say about them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import one_line, quoted
from designer.importing.table import Row, Table


class Message(NamedTuple):
    """About one cell, or with no `place` about the whole row. A `fault` keeps the row out."""

    text: str
    place: int | None = None
    fault: bool = False

    def in_full(self, table: Table, row: Row) -> str:
        if self.place is None:
            return self.text
        column = f"column {table.title_of(self.place)}:"
        cell = row.cells[self.place] if self.place < len(row.cells) else ""
        if not cell or (self.fault and quoted(cell) in self.text):
            return f"{column} {self.text}"
        return f"{column} {quoted(cell)}{':' if self.fault else ''} {self.text}"


class RowOutcome(NamedTuple):
    """A row has no design if it has a fault, or is no weapon at all."""

    row: Row
    design: Design | None
    messages: Sequence[Message] = ()

    @property
    def failed(self) -> bool:
        return any(message.fault for message in self.messages)


class TableOutcome(NamedTuple):
    """`remarks` hold for all the rows. With a `fault`, none was read."""

    table: Table
    rows: Sequence[RowOutcome] = ()
    remarks: Sequence[str] = ()
    fault: str = ""

    @property
    def designs(self) -> list[Design]:
        return [row.design for row in self.rows if row.design]

    @property
    def failed_count(self) -> int:
        return len(self.table.rows) if self.fault else sum(row.failed for row in self.rows)

    def lines(self, faults: bool) -> Iterator[str]:
        """The faults, or else the remarks, each with its file and row."""
        source = self.table.source
        for text in filter(None, [self.fault] if faults else self.remarks):
            yield one_line(f"{source}: {text}")
        for row, _, messages in self.rows:
            for message in messages:
                if message.fault == faults:
                    joint = ":" if message.place is None else ","
                    yield one_line(f"{source}: row {row.number}{joint} {message.in_full(self.table, row)}")
