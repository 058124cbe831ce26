"""Finds the best builds: by branch and bound if that is within reach, or else by local search."""

import math
from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from itertools import batched, count
from operator import attrgetter
from typing import NamedTuple

from designer.core.game import Evaluation
from designer.core.numbers import Number, Value, as_number
from designer.core.search import Base, Search
from designer.core.work import Work, between
from designer.finder.partial_builds import chosen_components, enumerate_builds
from designer.finder.problem import COMPLEXITY, Problem, SolveFor
from designer.finder.question import Question
from designer.finder.search_tree import SearchNode, SearchTree

# How many partial builds may be held, and how many nodes expanded. The largest takes a few seconds to run out.
MAIN_BUDGET = 60_000
SIDE_BUDGET = 10_000
_NEIGHBOURHOOD_BUDGET = 3_000

# How many components are chosen afresh at a time, in each round. Small neighbourhoods succeed where large ones run out.
_NEIGHBOURHOOD_SIZES = (20, 10, 5)
_MOST_RECONSIDERED = 12

_ENUMERATED = 0.3


class Rank(NamedTuple):
    """Where a build stands, or as a bound the best that any in a node could. Lower is better, field by field."""

    goal: Number | float
    cost: Number | float
    running_cost: Number | float
    complexity: int
    base_index: int
    mode_index: int


class Build(NamedTuple):
    """A weapon that fits, with its goal and cost from its ordinary sheet, whose situation has the mode judged.

    `why` says what sets a runner-up apart.
    """

    evaluation: Evaluation
    goal: Value
    cost: Number
    base: Base
    components: tuple[str, ...]
    rank: Rank
    why: str = ""

    @property
    def mode_name(self) -> str:
        mode = self.evaluation.game.mode_fired(self.evaluation.sheet)
        return mode.name if mode else ""

    @property
    def signature(self) -> Hashable:
        """A value that is equal for builds that differ only in the name of their base, as calibres may."""
        return self.rank._replace(base_index=0), self.components


class BestBuilds:
    """The incumbents of a search. Both lists begin with the best build.

    `per_base` has the best on each of up to `most` bases, and `frontier` gets ever cheaper.
    """

    def __init__(self, problems: Sequence[Problem], most: int) -> None:
        self.per_base: list[Build] = []
        self.frontier: list[Build] = []
        self.proven = True
        self._most = most
        self._seeks_frontier = most > 1 and any(problem.has_frontier for problem in problems)
        self._open_bases = {index for problem in problems for index in problem.bases}
        self._cheapest: Number | float = math.inf

    @property
    def complete(self) -> bool:
        return not (self._open_bases or self._seeks_frontier)

    def wants(self, base_index: int, cost: Number | float) -> bool:
        """Whether a later build would count, by being the first on its base or the cheapest yet."""
        return base_index in self._open_bases or (self._seeks_frontier and cost < self._cheapest)

    def add(self, build: Build) -> None:
        if build.rank.cost < self._cheapest:
            self._cheapest = build.rank.cost
            self.frontier.append(build)
        if build.rank.base_index in self._open_bases:
            self._open_bases.remove(build.rank.base_index)
            if all(each.signature != build.signature for each in self.per_base):
                self.per_base.append(build)
            if len(self.per_base) == self._most:
                self._open_bases.clear()


def solve(search: Search, question: Question, solve_for: SolveFor, budget: int, most: int = 1) -> Work[BestBuilds]:
    """The best build on each of up to `most` bases, and with more than one the frontier too."""
    problems = yield from between(0, 0, _problems(search, question, solve_for))
    best = yield from between(0, 0.8, _branch_and_bound(problems, most, budget))
    if best.proven:
        return best

    found, problem = [*best.per_base, *best.frontier], problems[0]
    optional = {each.id: each for each in problem.components if not each.fixed and each.id not in problem.required}
    neighbourhoods = [ids for size in _NEIGHBOURHOOD_SIZES for ids in batched(optional, size, strict=False)]
    for turn, ids in enumerate(neighbourhoods):
        if found and solve_for is SolveFor.ANY_BUILD:
            break
        free = set(ids).union(*(optional[id].depends_on for id in ids))
        progress = 0.8 + 0.2 * turn / len(neighbourhoods)
        around = _around_best(question, found, free, set(optional))
        near = yield from between(progress, progress, _problems(search, around, solve_for))
        best = yield from between(progress, progress, _branch_and_bound(near, most, min(budget, _NEIGHBOURHOOD_BUDGET)))
        found += [*best.per_base, *best.frontier]

    best = BestBuilds(problems, most)
    best.proven = False
    for build in sorted(found, key=attrgetter("rank")):
        best.add(build)
    return best


def _problems(search: Search, question: Question, solve_for: SolveFor) -> Work[list[Problem]]:
    problems = []
    for each in question.in_each_mode(search):
        problems.append(Problem(search, each, solve_for))
        yield None
    return problems


def _around_best(question: Question, found: list[Build], free: set[str], optional: set[str]) -> Question:
    """Narrows the question to adding `free` to the best build so far, whose own parts may go unless they are many."""
    held = set(min(found, key=attrgetter("rank")).components) if found else set()
    insisted = held - free if len(held) > _MOST_RECONSIDERED else set()
    forbidden = optional - free - held
    return question._replace(insist=question.insist | insisted, forbid=question.forbid | forbidden)


def _branch_and_bound(problems: Sequence[Problem], most: int, budget: int) -> Work[BestBuilds]:
    """Always expands the node, in any mode and on any base, with the best bound, so that builds come out in order.

    A build therefore first comes out in its best mode. The result is unproven if that would take more than `budget`
    partial builds or nodes.
    """
    best = BestBuilds(problems, most)
    trees: list[SearchTree] = []
    heap: list[tuple[Rank, int, SearchNode]] = []
    ages = count(0, -1)  # Of equal nodes, the newest goes first.

    def push(mode_index: int, base_index: int, nodes: Sequence[SearchNode]) -> None:
        for node in nodes:
            if bound := _bound(problems[mode_index], mode_index, base_index, node, best):
                heappush(heap, (bound, next(ages), node))

    for mode_index, problem in enumerate(problems):
        start, end = (_ENUMERATED * done / len(problems) for done in (mode_index, mode_index + 1))
        products = yield from between(start, end, enumerate_builds(problem, budget))
        if products is None:
            best.proven = False
            return best
        trees.append(SearchTree(problem, products))
        for base_index in problem.bases:
            push(mode_index, base_index, trees[mode_index].roots)
            yield end
    expanded = 0
    while heap and expanded <= budget and not best.complete:
        bound, _, node = heappop(heap)
        # Most searches end long before their budget does, so the clock is bent.
        yield _ENUMERATED + (1 - _ENUMERATED) * (expanded / budget) ** 0.25
        if not best.wants(bound.base_index, bound.cost):
            continue
        if node.size > 1:
            expanded += 1
            best.proven &= expanded <= budget
            push(bound.mode_index, bound.base_index, trees[bound.mode_index].children(node))
        elif build := _verified_build(problems[bound.mode_index], bound, node.mask):
            best.add(build)
        else:
            best.proven = False
    return best


def _bound(problem: Problem, mode_index: int, base_index: int, node: SearchNode, best: BestBuilds) -> Rank | None:
    """The best rank that a build in the node could have, or None if none is both feasible and wanted."""
    base = problem.bases[base_index]
    cost_corner, goal_corner, running_corner, *corners = node.corners
    cost = -math.inf if cost_corner is None else problem.cost.score(base.id, cost_corner)
    if cost is None or not best.wants(base_index, cost):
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
    return Rank(goal, cost, running_cost, complexity, base_index, mode_index)


def _verified_build(problem: Problem, rank: Rank, mask: int) -> Build | None:
    """The build, if its ordinary sheet bears out all that the formulas said of it."""
    search, question, game = problem.search, problem.question, problem.search.game
    base = problem.bases[rank.base_index]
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
