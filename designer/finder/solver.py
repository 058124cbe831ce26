"""The best builds: proven if that is within reach, or else improved by local search, a few components at a time."""

from operator import attrgetter

from designer.core.search import Search
from designer.core.work import Work, between
from designer.finder.best_builds import BestBuilds, Build
from designer.finder.branch_and_bound import branch_and_bound
from designer.finder.problem import Problem, SolveFor
from designer.finder.question import Question

# How many partial builds may be held, and how many nodes expanded. The largest takes a few seconds to run out.
MAIN_BUDGET = 60_000
SIDE_BUDGET = 10_000
_NEIGHBOURHOOD_BUDGET = 3_000

# How many components are chosen afresh at a time, in each round. Small neighbourhoods succeed where large ones run out.
_NEIGHBOURHOOD_SIZES = (20, 10, 5)
_MOST_RECONSIDERED = 12


def solve(search: Search, question: Question, solve_for: SolveFor, budget: int, most: int = 1) -> Work[BestBuilds]:
    """The best build on each of up to `most` bases, and with more than one the frontier too."""
    problem = Problem(search, question, solve_for)

    def no_builds() -> BestBuilds:
        return BestBuilds(len(problem.space.bases), most, seeks_frontier=most > 1 and problem.has_frontier)

    best = no_builds()
    yield from between(0, 0.8, branch_and_bound(problem, best, budget))
    if best.proven:
        return best

    found = [*best.per_base, *best.frontier]
    optional = {each.id: each for each in problem.components if not each.fixed and each.id not in problem.required}
    neighbourhoods = []
    for size in _NEIGHBOURHOOD_SIZES:
        neighbourhoods += [list(optional)[start : start + size] for start in range(0, len(optional), size)]
    for turn, ids in enumerate(neighbourhoods):
        if found and solve_for is SolveFor.ANY_BUILD:
            break
        free = set(ids).union(*(optional[id].depends_on for id in ids))
        narrowed = Problem(search, _around_best(question, found, free, set(optional)), solve_for)
        best = no_builds()
        progress = 0.8 + 0.2 * turn / len(neighbourhoods)
        yield from between(progress, progress, branch_and_bound(narrowed, best, min(budget, _NEIGHBOURHOOD_BUDGET)))
        found += [*best.per_base, *best.frontier]

    best = no_builds()
    best.proven = False
    for build in sorted(found, key=attrgetter("rank")):
        best.add(build)
    return best


def _around_best(question: Question, found: list[Build], free: set[str], optional: set[str]) -> Question:
    """Only the components `free` may be added to the best build so far. Its own may go, unless they are many."""
    held = set(min(found, key=attrgetter("rank")).components) if found else set()
    insisted = held - free if len(held) > _MOST_RECONSIDERED else set()
    forbidden = optional - free - held
    return question._replace(insist=question.insist | insisted, forbid=question.forbid | forbidden)
