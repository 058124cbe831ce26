"""Best-first branch and bound: always expand the node, on any base, with the best bound. Builds come out in order."""

import math
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count

from designer.core.numbers import Number, as_number
from designer.core.work import Work, between
from designer.finder.best_builds import BestBuilds, Build, Rank
from designer.finder.partial_builds import chosen_components, enumerate_builds
from designer.finder.problem import Problem
from designer.finder.search_tree import SearchNode, SearchTree
from designer.finder.vectors import COMPLEXITY

_ENUMERATED = 0.3


def branch_and_bound(problem: Problem, best: BestBuilds, budget: int) -> Work[None]:
    """Fills `best`, which is left unproven if that would take more than `budget` partial builds or nodes."""
    products = yield from between(0, _ENUMERATED, enumerate_builds(problem, budget))
    if products is None:
        best.proven = False
        return
    tree = SearchTree(problem)
    roots = yield from tree.roots(products)
    queue = _NodeQueue(problem, best)
    for base_index in range(len(problem.space.bases)):
        queue.push(base_index, roots)
        yield _ENUMERATED
    at_first = queue.builds
    expanded = 0
    while queue.builds and not best.complete:
        bound, node = queue.pop()
        # Most builds are ruled out early, so their share is a poor clock unless it is bent.
        ruled_out = 1 - queue.builds / at_first
        yield _ENUMERATED + (1 - _ENUMERATED) * max(ruled_out**4 / 2, expanded / budget)
        if not best.wants(bound.base_index, bound.cost):
            continue
        if node.size == 1:
            build = _verified_build(problem, bound, node.mask)
            if build:
                best.add(build)
            else:
                best.proven = False
            continue
        expanded += 1
        if expanded > budget:
            best.proven = False
            return
        if not node.children:
            yield from tree.branch(node)
        queue.push(bound.base_index, node.children)


class _NodeQueue:
    """The open nodes, each on one base, by their bounds. Of equals, the newest goes first.

    `builds` is how many they hold in all.
    """

    def __init__(self, problem: Problem, best: BestBuilds) -> None:
        self.builds = 0
        self._problem = problem
        self._best = best
        # A bound's fields are spread out in each entry, which halves what the garbage collector has to visit.
        self._heap: list[tuple[Number | float, Number | float, Number | float, int, int, int, SearchNode]] = []
        self._ages = count(0, -1)

    def push(self, base_index: int, nodes: Sequence[SearchNode]) -> None:
        for node in nodes:
            bound = self._bound(base_index, node)
            if bound:
                heappush(self._heap, (*bound, next(self._ages), node))
                self.builds += node.size

    def pop(self) -> tuple[Rank, SearchNode]:
        goal, cost, running_cost, complexity, base_index, _, node = heappop(self._heap)
        self.builds -= node.size
        return Rank(goal, cost, running_cost, complexity, base_index), node

    def _bound(self, base_index: int, node: SearchNode) -> Rank | None:
        """None if no build in the node is both feasible and wanted."""
        problem = self._problem
        base = problem.space.bases[base_index]
        cost_corner, goal_corner, running_corner, *corners = node.corners
        cost = -math.inf if cost_corner is None else problem.cost.score(base.id, cost_corner)
        if cost is None or not self._best.wants(base_index, cost):
            return None
        for constraint, corner in zip(problem.constraints, corners, strict=True):
            if corner is not None and constraint.score(base.id, corner) is None:
                return None
        goal = -math.inf if goal_corner is None else problem.goal.score(base.id, goal_corner)
        if goal is None:
            return None
        running_cost = -math.inf if running_corner is None else problem.running_cost.score(base.id, running_corner)
        assert running_cost is not None
        complexity = base.complexity + node.low[COMPLEXITY] if problem.breaks_ties else 0
        return Rank(goal, cost, running_cost, complexity, base_index)


def _verified_build(problem: Problem, rank: Rank, mask: int) -> Build | None:
    """The build, if its ordinary sheet bears out all that the formulas said of it."""
    search, question, game = problem.search, problem.question, problem.search.game
    base = problem.space.bases[rank.base_index]
    components = chosen_components(mask, problem.components)
    design = question.design.choosing(problem.space.choices(base.id, components))
    evaluation = game.evaluate(design, question.situation)
    sheet = evaluation.sheet
    goal = question.goal.quantity.of(game, sheet)
    cost = as_number(sheet.stats[search.cost_key].value)
    agrees = (
        sheet.legal
        and search.can_fire(sheet)
        and problem.goal.score_value(goal) == rank.goal
        and problem.cost.score_value(cost) == rank.cost
        and all(each.met_by(each.quantity.of(game, sheet)) for each in question.requirements)
    )
    return Build(evaluation, goal, cost, base, tuple(each.id for each in components), rank) if agrees else None
