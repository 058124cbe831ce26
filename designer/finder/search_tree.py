"""The tree that branch and bound explores: a k-d tree of partial builds, grown as it is needed."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_, sub

from designer.core.slopes import UNORDERED
from designer.core.stats import MORE
from designer.finder.partial_builds import PartialBuild, Product
from designer.finder.problem import Problem, Vector

_SAMPLE = 64


class _Cluster:
    """Partial builds from one factor, with their bounding box. Once it is split, every node shares its `halves`."""

    def __init__(self, builds: Sequence[PartialBuild]) -> None:
        self.builds = builds
        columns = list(zip(*[vector for vector, _ in builds], strict=True))
        self.low: Vector = tuple(map(min, columns))
        self.high: Vector = tuple(map(max, columns))
        self.halves: Sequence[_Cluster] = ()

    def split(self, axis: int) -> None:
        """Cuts it near the median, and below the highest so that neither half is empty."""
        sample = sorted(vector[axis] for vector, _ in self.builds[:: len(self.builds) // _SAMPLE + 1])
        cut = min(sample[(len(sample) - 1) // 2], self.high[axis] - 1)
        lower = [build for build in self.builds if build[0][axis] <= cut]
        upper = [build for build in self.builds if build[0][axis] > cut]
        self.halves = _Cluster(lower), _Cluster(upper)


class SearchNode:
    """Every way of taking one partial build from each of some clusters. It serves for all the bases.

    `corners` has, for each of the problem's criteria, the best corner of the node's bounding box, where that criterion
    is bounded. It is None while the builds differ on an axis that is unordered for that criterion.
    """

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
    """The `roots` of one problem's builds. It branches a node by halving the node's widest cluster."""

    def __init__(self, problem: Problem, products: Sequence[Product]) -> None:
        self.problem = problem
        self.roots = [SearchNode(list(map(_Cluster, product)), problem) for product in products]
        axes = range(len(problem.encoding.empty))
        self._spans = [max([1, *(root.high[axis] - root.low[axis] for root in self.roots)]) for axis in axes]
        # Nothing that reads an unordered axis can be bounded until that is settled, so those are split first.
        # The goal's come next, which takes about two fifths fewer nodes than treating all the rest alike.
        read = [(axis, sense) for criterion in problem.criteria for axis, sense in criterion.senses.items()]
        unordered = {axis for axis, sense in read if sense == UNORDERED}
        self._priorities = [(axis in unordered, axis in problem.goal.senses, axis in dict(read)) for axis in axes]

    def children(self, node: SearchNode) -> Sequence[SearchNode]:
        """The node's two children, which are made once for all the bases."""
        if not node.children:
            widths = {each: self._widest(each) for each in node.clusters if len(each.builds) > 1}
            cluster = max(widths, key=widths.__getitem__)
            if not cluster.halves:
                cluster.split(widths[cluster][-1])
            others = [each for each in node.clusters if each is not cluster]
            node.children = [SearchNode((*others, half), self.problem) for half in cluster.halves]
        return node.children

    def _widest(self, cluster: _Cluster) -> tuple[tuple[bool, ...], float, int]:
        """The priority, relative width and number of the axis on which to split a cluster."""
        widths = enumerate(map(sub, cluster.high, cluster.low))
        return max((self._priorities[axis], width / self._spans[axis], axis) for axis, width in widths if width)


def _best_corner(senses: Mapping[int, int], low: Vector, high: Vector) -> Vector | None:
    corner = []
    for axis, sense in senses.items():
        if sense == UNORDERED and low[axis] != high[axis]:
            return None
        corner.append(high[axis] if sense == MORE else low[axis])
    return tuple(corner)
