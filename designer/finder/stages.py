"""The order in which components are decided, chosen so that few partial builds need be told apart.

A component is known here by its index in the problem's list, and a set of them by a mask with a bit for each.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from designer.core.search import Classifier, Component
from designer.core.slopes import UNORDERED
from designer.finder.problem import Problem


class Stage(NamedTuple):
    """One decision: which of a family to add, or whether to add a component that has no family.

    `options` are the masks that can be added. The components `due` now have all that they depend on decided, so their
    effects can be counted. `pending` is the mask of those whose presence still matters to an effect not yet counted.
    The `classifiers` now have their final totals.
    """

    options: list[int]
    due: list[int]
    pending: int
    classifiers: list[Classifier]


def mask_of(indices: Iterable[int]) -> int:
    return sum(1 << index for index in set(indices))


def plan_stages(problem: Problem) -> list[Stage]:
    components = problem.components
    index_of = {each.id: index for index, each in enumerate(components) if not each.fixed}
    # Each component's inputs are what it depends on, and then itself.
    inputs = []
    for index, component in enumerate(components):
        dependencies = sorted(component.depends_on & index_of.keys())
        inputs.append([*(index_of[id] for id in dependencies), index])
    families = _in_order(problem, _families(components), inputs)
    decided_at = _numbered(families)
    due_at = [max(decided_at[index] for index in indices) for indices in inputs]

    stages = []
    for turn, family in enumerate(families):
        due = [index for index, when in enumerate(due_at) if when == turn]
        pending = 0
        for indices, when in zip(inputs, due_at, strict=True):
            if when > turn:
                pending |= mask_of(indices)
        stages.append(Stage(_options(problem, family), due, pending, []))
    for classifier in problem.classifiers:
        last = max((due_at[index] for index in _having(components, classifier.effects)), default=0)
        stages[last].classifiers.append(classifier)
    return stages


def _families(components: Sequence[Component]) -> list[list[int]]:
    """The first is empty, so that there is a stage even when there is nothing to add."""
    families: dict[str | int, list[int]] = {}
    for index, component in enumerate(components):
        families.setdefault(component.family or index, []).append(index)
    return [[], *families.values()]


def _numbered(families: Sequence[list[int]]) -> dict[int, int]:
    """The place in the list of each component's family."""
    return {index: number for number, family in enumerate(families) for index in family}


def _having(components: Sequence[Component], effects: Collection[str]) -> list[int]:
    return [index for index, each in enumerate(components) if not each.effects.keys().isdisjoint(effects)]


def _options(problem: Problem, family: list[int]) -> list[int]:
    components = problem.components
    required = [index for index in family if components[index].fixed or components[index].id in problem.required]
    if not required:
        return [0, *(1 << index for index in family)]
    return [mask_of(required)] if len(required) == 1 else []


def _in_order(problem: Problem, families: list[list[int]], inputs: list[list[int]]) -> list[list[int]]:
    """What a classifier waits for comes first, then what can only do harm, as neither multiplies builds for long.

    Families that depend on each other follow each other, depth first and the best connected first.
    """
    family_of = _numbered(families)
    neighbours: list[set[int]] = [set() for _ in families]
    for *dependencies, index in inputs:
        for other in dependencies:
            neighbours[family_of[index]].add(family_of[other])
            neighbours[family_of[other]].add(family_of[index])

    order = [0]
    classified = {effect for classifier in problem.classifiers for effect in classifier.effects}
    for index in _having(problem.components, classified):
        order += [family_of[each] for each in inputs[index]]

    def priority(number: int) -> tuple[bool, int]:
        may_help = any(_may_help(problem, problem.components[index]) for index in families[number])
        return may_help, -len(neighbours[number])

    stack = [*order, *sorted(range(len(families)), key=priority)]
    stack.reverse()
    visited = set()
    while stack:
        number = stack.pop()
        if number not in visited:
            visited.add(number)
            order.append(number)
            stack += sorted(neighbours[number], key=lambda each: -len(neighbours[each]))
    return [families[number] for number in dict.fromkeys(order)]


def _may_help(problem: Problem, component: Component) -> bool:
    for effect, axis in problem.encoding.axes.items():
        if effect in component.effects and axis in problem.senses:
            sense = problem.senses[axis]
            if sense == UNORDERED or sense * problem.encoding.shift(effect, component.effects[effect]) > 0:
                return True
    return False
