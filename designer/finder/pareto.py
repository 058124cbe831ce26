"""The Pareto front of some points. A set of points is a mask, so that one is compared with all the others at once."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from designer.core.stats import MORE
from designer.core.work import Work, batches
from designer.finder.vectors import Vector


def pareto_front(points: Sequence[Vector], senses: Sequence[int]) -> Work[list[Vector]]:
    """Of two or more different points, those that no other dominates. `senses` is the better way along each axis."""
    # For each axis and each coordinate on it, the points that are no worse there.
    no_worse: dict[int, dict[int, int]] = {}
    for axis, sense in enumerate(senses):
        masks = yield from _masks_by_coordinate(points, axis)
        if len(masks) > 1:
            so_far = 0
            for _, coordinates in batches(sorted(masks, reverse=sense == MORE)):
                for coordinate in coordinates:
                    so_far |= masks[coordinate]
                    masks[coordinate] = so_far
                yield None
            no_worse[axis] = masks
    front = []
    for start, batch in batches(points):
        columns = []
        for axis, masks in no_worse.items():
            columns.append([masks[point[axis]] for point in batch])
        for index, on_each_axis in enumerate(zip(*columns, strict=True), start):
            no_worse_anywhere = reduce(and_, on_each_axis)
            if no_worse_anywhere == 1 << index:
                front.append(points[index])
        yield None
    return front


def _masks_by_coordinate(points: Sequence[Vector], axis: int) -> Work[dict[int, int]]:
    masks: dict[int, int] = {}
    for start, batch in batches(points):
        # Short masks are quicker to build, so each batch has its own, shifted into place afterwards.
        short: dict[int, int] = {}
        for index, point in enumerate(batch):
            short[point[axis]] = short.get(point[axis], 0) | (1 << index)
        for coordinate, mask in short.items():
            masks[coordinate] = masks.get(coordinate, 0) | (mask << start)
        if start:
            yield None
    return masks
