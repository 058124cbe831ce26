"""The exact search for the best builds: Pareto pruning, then best-first branch and bound. `answer.find` is the way in.

1. `problem` restates a `question` as criteria over `vectors`, the totals of a build's effects.
2. `partial_builds` enumerates sets of components in the order that `stages` gives, and `pareto` drops the dominated.
3. `search_tree` splits the survivors into nested nodes. Criteria are monotone, so a node's best corner is its bound.
4. `branch_and_bound` expands the node with the best bound, so that builds reach `best_builds` in exact order.
5. `solver` runs those steps, and turns to local search if they would take too long.

When nothing fits, `remedies` tries the changes that `blockers` lists. All long work is a `designer.core.work.Work`.
"""
