"""The tree that branch and bound explores: a k-d tree of partial builds, grown as it is needed."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_

from designer.core.slopes import UNORDERED
from designer.core.stats import MORE
from designer.core.work import Work, batches
from designer.finder.partial_builds import PartialBuild, Product
from designer.finder.problem import Problem
from designer.finder.vectors import Vector

_SAMPLE = 64
_UNREAD, _ORDERED, _UNORDERED = range(3)


class _Cluster:
    """Partial builds from one factor, with their bounding box. Once it is split, every node shares its `halves`."""

    __slots__ = ("builds", "halves", "high", "low", "widest")

    def __init__(self, builds: Sequence[PartialBuild], low: Vector, high: Vector) -> None:
        self.builds = tuple(builds)  # Unlike a list, the garbage collector stops visiting it.
        self.low = low
        self.high = high
        self.widest: tuple[int, float, int] | None = None
        self.halves: Sequence[_Cluster] = ()


class SearchNode:
    """Every way of taking one partial build from each of some clusters. It serves for all the bases.

    `corners` has, for each of the problem's criteria, the best corner of the node's bounding box, where that criterion
    is bounded. It is None while the builds differ on an axis that is unordered for that criterion.
    """

    __slots__ = ("children", "clusters", "corners", "high", "low", "size")

    def __init__(self, clusters: Sequence[_Cluster], problem: Problem) -> None:
        self.clusters = clusters
        self.size = math.prod([len(cluster.builds) for cluster in clusters])
        self.low = reduce(problem.encoding.combine, [cluster.low for cluster in clusters])
        self.high = reduce(problem.encoding.combine, [cluster.high for cluster in clusters])
        self.corners = tuple([_best_corner(each.senses, self.low, self.high) for each in problem.criteria])
        self.children: Sequence[SearchNode] = ()

    @property
    def mask(self) -> int:
        """The components of a leaf, which is a node of size 1."""
        return reduce(or_, [mask for cluster in self.clusters for _, mask in cluster.builds])


class SearchTree:
    """Makes the root nodes, and branches a node by halving its widest cluster."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._spans = [1 for _ in problem.encoding.empty]
        # Nothing that reads an unordered axis can be bounded until that is settled, so those are split first.
        self._priorities = [_UNREAD for _ in problem.encoding.empty]
        for criterion in problem.criteria:
            for axis, sense in criterion.senses.items():
                self._priorities[axis] = max(self._priorities[axis], _UNORDERED if sense == UNORDERED else _ORDERED)

    def roots(self, products: Sequence[Product]) -> Work[list[SearchNode]]:
        roots = []
        for product in products:
            clusters = []
            for factor in product:
                clusters.append((yield from _cluster(factor)))
            root = SearchNode(clusters, self._problem)
            roots.append(root)
            for axis, span in enumerate(self._spans):
                self._spans[axis] = max(span, root.high[axis] - root.low[axis])
        return roots

    def branch(self, node: SearchNode) -> Work[None]:
        """Gives the node its two children."""
        cluster = max((each for each in node.clusters if len(each.builds) > 1), key=self._widest)
        if not cluster.halves:
            _, _, axis = self._widest(cluster)
            cluster.halves = yield from _halves(cluster, axis)
        others = [each for each in node.clusters if each is not cluster]
        node.children = [SearchNode((*others, half), self._problem) for half in cluster.halves]

    def _widest(self, cluster: _Cluster) -> tuple[int, float, int]:
        """The priority, relative width and number of the axis on which to split it."""
        if cluster.widest is None:
            cluster.widest = max(
                (self._priorities[axis], (high - low) / self._spans[axis], axis)
                for axis, (low, high) in enumerate(zip(cluster.low, cluster.high, strict=True))
                if low != high
            )
        return cluster.widest


def _cluster(builds: Sequence[PartialBuild]) -> Work[_Cluster]:
    low, _ = builds[0]
    high = low
    for start, batch in batches(builds):
        vectors = [vector for vector, _ in batch]
        low = tuple(map(min, low, *vectors))
        high = tuple(map(max, high, *vectors))
        if start:
            yield None
    return _Cluster(builds, low, high)


def _halves(cluster: _Cluster, axis: int) -> Work[tuple[_Cluster, _Cluster]]:
    """Cut near the median, and below the highest so that neither half is empty."""
    stride = len(cluster.builds) // _SAMPLE + 1
    sample = sorted(vector[axis] for vector, _ in cluster.builds[::stride])
    cut = min(sample[(len(sample) - 1) // 2], cluster.high[axis] - 1)
    lower: list[PartialBuild] = []
    upper: list[PartialBuild] = []
    for start, batch in batches(cluster.builds):
        for build in batch:
            vector, _ = build
            half = lower if vector[axis] <= cut else upper
            half.append(build)
        if start:
            yield None
    return (yield from _cluster(lower)), (yield from _cluster(upper))


def _best_corner(senses: Mapping[int, int], low: Vector, high: Vector) -> Vector | None:
    corner = []
    for axis, sense in senses.items():
        if sense == UNORDERED and low[axis] != high[axis]:
            return None
        corner.append(high[axis] if sense == MORE else low[axis])
    return tuple(corner)
