"""Drops the rows that another row matches or beats in every place."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from designer.core.stats import MORE
from designer.core.work import Work, batches
from designer.finder.ledger import Row


def unbeaten(rows: Sequence[Row], senses: Sequence[int]) -> Work[list[int]]:
    """Of two or more different rows, the indices of those to keep. `senses` is the better way of each place.

    A set of rows is one integer with a bit for each, so that a row is compared with all the others at once.
    """
    no_worse: list[tuple[int, dict[int, int]]] = []
    for place, sense in enumerate(senses):
        having = yield from _rows_by_cell(rows, place)
        if len(having) > 1:
            so_far = 0
            for _, cells in batches(sorted(having, reverse=sense == MORE)):
                for cell in cells:
                    so_far = having[cell] = so_far | having[cell]
                yield 0
            no_worse.append((place, having))
    kept = []
    for start, batch in batches(rows):
        columns = [[having[row[place]] for row in batch] for place, having in no_worse]
        for index, rivals in enumerate(zip(*columns, strict=True), start):
            if reduce(and_, rivals) == 1 << index:
                kept.append(index)
        yield 0
    return kept


def _rows_by_cell(rows: Sequence[Row], place: int) -> Work[dict[int, int]]:
    having: dict[int, int] = {}
    for start, batch in batches(rows):
        near: dict[int, int] = {}
        for index, row in enumerate(batch):
            near[row[place]] = near.get(row[place], 0) | 1 << index
        for cell, bits in near.items():
            having[cell] = having.get(cell, 0) | bits << start
        if start:
            yield 0
    return having
