"""The exact search for the best builds: Pareto pruning, then best-first branch and bound. `answer.find` is the way in.

1. `problem` restates a `question`, once for each mode, as criteria over vectors: the totals of a build's effects.
2. `partial_builds` enumerates sets of components a stage at a time, and drops the dominated.
3. `search_tree` splits the survivors into nested nodes. Criteria are monotone, so a node's best corner is its bound.
4. `solver` expands the node with the best bound, so that builds come out in exact order, and turns to local search
   if that would take too long.

When nothing fits, `remedies` finds what is in the way. All long work is a `designer.core.work.Work`.
"""
