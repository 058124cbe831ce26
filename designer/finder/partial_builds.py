"""Every set of components that could be part of a best build, whatever the base.

The sets grow a stage at a time. After each, those with the same totals are merged and the dominated are dropped:
whatever is added to both later, the other stays at least as good. Once a list is long, the remaining stages start a
new one, and the two stand for their Cartesian product, so that their lengths add up instead of multiplying.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, partial

from designer.core.search import Classifier, Component
from designer.core.slopes import UNORDERED
from designer.core.work import Work, batches, between
from designer.finder.pareto import pareto_front
from designer.finder.problem import Problem
from designer.finder.stages import Stage, mask_of, plan_stages
from designer.finder.vectors import Encoding, Update, Vector

PartialBuild = tuple[Vector, int]
"""Its totals and the mask of its components. A plain tuple of numbers, which the garbage collector need not visit."""

Product = list[list[PartialBuild]]
"""Factors that stand for every way of taking one partial build from each."""

LONGEST_FACTOR = 1_000
_MOST_PRODUCTS = 16


def chosen_components(mask: int, components: Sequence[Component]) -> list[Component]:
    return [each for index, each in enumerate(components) if mask & (1 << index) and not each.fixed]


def enumerate_builds(problem: Problem, budget: int) -> Work[list[Product] | None]:
    """None if the components are so entangled that more than `budget` partial builds would have to grow at once."""
    available = {each.id for each in problem.components}
    if not problem.space.bases or not problem.required <= available:
        return []
    stages = plan_stages(problem)
    empty = problem.encoding.empty
    products: list[Product] = [[[(empty, 0)]]]
    ordered = {axis: sense for axis, sense in problem.senses.items() if sense != UNORDERED}
    unordered = problem.senses.keys() - ordered.keys()
    for turn, stage in enumerate(stages, start=1):
        if sum(len(product[-1]) for product in products) > max(budget, LONGEST_FACTOR):
            return None
        later = stages[turn:]
        unclassified = _axes_to_classify(later, problem.encoding)
        progress = (turn / len(stages)) ** 2
        waiting, products = products, []
        while waiting:
            *closed, builds = waiting.pop(0)
            builds = yield from between(progress, progress, _extend(builds, stage, problem))
            pruning = _prune(builds, stage.pending, [*unordered, *unclassified], ordered)
            builds = yield from between(progress, progress, pruning)
            if len(builds) > LONGEST_FACTOR and later and not unclassified:
                factors = yield from between(progress, progress, _group_by_pending(builds, stage.pending))
                if len(products) + len(factors) + len(waiting) <= _MOST_PRODUCTS:
                    products += [[*closed, factor, [(empty, mask)]] for mask, factor in factors.items()]
                    continue
            if builds:
                products.append([*closed, builds])
    return products


def _axes_to_classify(stages: Sequence[Stage], encoding: Encoding) -> list[int]:
    effects: set[str] = set()
    for stage in stages:
        effects.update(*(classifier.effects for classifier in stage.classifiers))
    return [axis for effect, axis in encoding.axes.items() if effect in effects]


def _group_by_pending(builds: Sequence[PartialBuild], pending: int) -> Work[dict[int, list[PartialBuild]]]:
    """The later stages do the same to all the partial builds that have the same pending components."""
    groups: dict[int, list[PartialBuild]] = {}
    for _, batch in batches(builds):
        for build in batch:
            _, mask = build
            groups.setdefault(mask & pending, []).append(build)
        yield None
    return groups


def _extend(builds: Sequence[PartialBuild], stage: Stage, problem: Problem) -> Work[list[PartialBuild]]:
    """Each partial build with each of the stage's options, less those that are already infeasible."""
    components = problem.components
    dependencies = {id for index in stage.due for id in components[index].depends_on}
    relevant = mask_of(stage.due) | mask_of(index for index, each in enumerate(components) if each.id in dependencies)
    update_for = cache(partial(_update, problem, stage.due))
    mergers = [_ClassMerger(classifier, problem.encoding) for classifier in stage.classifiers]
    extended = []
    for option in stage.options:
        for _, batch in batches(builds):
            for vector, mask in batch:
                update = update_for((mask | option) & relevant)
                if update is None:
                    continue
                totals = list(vector)
                for axis, step in update:
                    totals[axis] = step(totals[axis])
                for axis, is_feasible in problem.ceilings:
                    if not is_feasible(totals[axis]):
                        break
                else:
                    if not mergers or all(merger.merge(totals) for merger in mergers):
                        extended.append((tuple(totals), mask | option))
                    if mergers:  # Classifying runs the game's rules, which is slow.
                        yield None
            yield None
    return extended


def _update(problem: Problem, due: Sequence[int], mask: int) -> Update | None:
    """What the components now due do to a partial build, or None if one of them cannot be in it."""
    ids = {each.id for each in chosen_components(mask, problem.components)}
    present = [problem.components[index] for index in due if mask & (1 << index)]
    update: Update = []
    for component in present:
        effects = component.effects_with(ids & component.depends_on) if component.effects_with else component.effects
        if effects is None:
            return None
        update += problem.encoding.update(effects, component.complexity)
    return update


class _ClassMerger:
    """Gives all the partial builds of one class the totals of the first, so that they can be compared."""

    def __init__(self, classifier: Classifier, encoding: Encoding) -> None:
        self._axes = axes = [encoding.axes[effect] for effect in classifier.effects if effect in encoding.axes]
        representatives: dict[Hashable, Vector] = {}

        def representative(point: Vector) -> Vector | None:
            found = classifier.classify(encoding.decode(axes, point))
            return None if found is None else representatives.setdefault(found, point)

        self._representative = cache(representative)

    def merge(self, totals: list[int]) -> bool:
        """Changes `totals` in place, or returns False if they are infeasible."""
        point = self._representative(tuple([totals[axis] for axis in self._axes]))
        if point is None:
            return False
        for axis, coordinate in zip(self._axes, point, strict=True):
            totals[axis] = coordinate
        return True


def _prune(
    builds: Sequence[PartialBuild], pending: int, unordered: Sequence[int], senses: Mapping[int, int]
) -> Work[list[PartialBuild]]:
    """Partial builds compete only if they have the same pending components and agree on the `unordered` axes."""
    groups: dict[Vector, dict[Vector, PartialBuild]] = {}
    for _, batch in batches(builds):
        for build in batch:
            vector, mask = build
            group = groups.setdefault((mask & pending, *[vector[axis] for axis in unordered]), {})
            group.setdefault(tuple([vector[axis] for axis in senses]), build)
        yield None
    kept: list[PartialBuild] = []
    while groups:
        _, group = groups.popitem()
        points = list(group)
        if len(points) > 1:
            points = yield from pareto_front(points, list(senses.values()))
        elif len(groups) % 256 == 0:
            yield None
        kept += [group[point] for point in points]
    return kept
