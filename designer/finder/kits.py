"""Every set of fittings that could be part of a best build, whatever the frame.

Kits grow a stage at a time. After each, kits with the same totals are merged, and one that another matches or beats
in every effect asked about is dropped: whatever is added to both later, the other stays at least as good.
Once a shelf is full, the remaining stages start a new one, so that the kits add up instead of multiplying.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, partial

from designer.core.search import UNORDERED, Fitting, Gate
from designer.core.work import Work, batches, between
from designer.finder.dominance import unbeaten
from designer.finder.ledger import Change, Ledger, Row
from designer.finder.stages import Stage, stages
from designer.finder.terms import Terms

Kit = tuple[Row, int]
"""Its totals, and a bit for each of its fittings."""

Range = list[list[Kit]]
"""Shelves of kits, standing for every way of taking one kit from each."""

FULL_SHELF = 1_000
_MOST_RANGES = 16


def fittings_in(held: int, fittings: Sequence[Fitting]) -> list[Fitting]:
    return [each for index, each in enumerate(fittings) if held >> index & 1 and not each.fixed]


def stock(terms: Terms, most: int) -> Work[list[Range] | None]:
    """None if the fittings are so entangled that more than `most` kits would have to be grown at once."""
    if not terms.space.frames or not terms.question.insist <= {each.id for each in terms.fittings}:
        return []
    plan = stages(terms)
    ranges: list[Range] = [[[(terms.ledger.empty, 0)]]]
    exact = {place for place, sense in terms.senses.items() if sense == UNORDERED}
    ordered = {place: sense for place, sense in terms.senses.items() if sense != UNORDERED}
    for turn, stage in enumerate(plan, start=1):
        gated = {key for later in plan[turn:] for gate in later.gates for key in gate.effects}
        unsettled = {place for key, place in terms.ledger.places.items() if key in gated}
        if sum(len(shelves[-1]) for shelves in ranges) > max(most, FULL_SHELF):
            return None
        done = (turn / len(plan)) ** 2
        before, ranges = ranges, []
        for left, (*full, kits) in enumerate(before, start=1 - len(before)):
            kits = yield from between(done, done, _grown(kits, stage, terms))
            kits = yield from between(done, done, _sifted(kits, stage.pending, [*exact, *unsettled], ordered))
            if len(kits) > FULL_SHELF and not unsettled and turn < len(plan):
                shelves = yield from between(done, done, _by_pending(kits, stage.pending))
                if len(ranges) + len(shelves) - left <= _MOST_RANGES:
                    ranges += [[*full, shelf, [(terms.ledger.empty, held)]] for held, shelf in shelves.items()]
                    continue
            ranges += [[*full, kits]] if kits else []
    return ranges


def _by_pending(kits: Sequence[Kit], pending: int) -> Work[dict[int, list[Kit]]]:
    """The later stages do the same to all the kits that have the same pending fittings."""
    shelves: dict[int, list[Kit]] = {}
    for _, batch in batches(kits):
        for kit in batch:
            shelves.setdefault(kit[1] & pending, []).append(kit)
        yield 0
    return shelves


def _grown(kits: Sequence[Kit], stage: Stage, terms: Terms) -> Work[list[Kit]]:
    fittings = terms.fittings
    watched = {id for index in stage.due for id in fittings[index].watches}
    company = sum(1 << index for index, each in enumerate(fittings) if index in stage.due or each.id in watched)
    change_for = cache(partial(_change, terms, stage.due))
    gates = [_Gatekeeper(gate, terms.ledger) for gate in stage.gates]
    grown = []
    for pick in stage.picks:
        for _, batch in batches(kits):
            for row, held in batch:
                if (change := change_for((held | pick) & company)) is None:
                    continue
                cells = list(row)
                for place, step in change:
                    cells[place] = step(cells[place])
                for place, within_reach in terms.ceilings:
                    if not within_reach(cells[place]):
                        break
                else:
                    if not gates or all(gate.admits(cells) for gate in gates):
                        grown.append((tuple(cells), held | pick))
                    if gates:
                        yield 0
            yield 0
    return grown


def _change(terms: Terms, due: Sequence[int], held: int) -> Change | None:
    """What the fittings now due do to a kit, or None if one of them cannot be in it."""
    ids = {each.id for each in fittings_in(held, terms.fittings)}
    change: Change = []
    for fitting in (terms.fittings[index] for index in due if held >> index & 1):
        effects = fitting.among(ids & fitting.watches) if fitting.among else fitting.effects
        if effects is None:
            return None
        change += terms.ledger.change(effects, fitting.complexity)
    return change


class _Gatekeeper:
    """Gives all the kits of one kind the totals of the first, so that they can be merged."""

    def __init__(self, gate: Gate, ledger: Ledger) -> None:
        places = self._places = [ledger.places[key] for key in gate.effects if key in ledger.places]
        firsts: dict[Hashable, Row] = {}

        def first_of_kind(cells: Row) -> Row | None:
            kind = gate.kind(ledger.totals(places, cells))
            return None if kind is None else firsts.setdefault(kind, cells)

        self._first_of_kind = cache(first_of_kind)

    def admits(self, cells: list[int]) -> bool:
        first = self._first_of_kind(tuple([cells[place] for place in self._places]))
        for place, cell in zip(self._places, first or (), strict=False):
            cells[place] = cell
        return first is not None


def _sifted(kits: Sequence[Kit], pending: int, exact: Sequence[int], senses: Mapping[int, int]) -> Work[list[Kit]]:
    """Kits compete only with those that have the same pending fittings and the same cells in the `exact` places."""
    groups: dict[Row, dict[Row, Kit]] = {}
    for _, batch in batches(kits):
        for kit in batch:
            row, held = kit
            group = groups.setdefault((held & pending, *[row[place] for place in exact]), {})
            group.setdefault(tuple([row[place] for place in senses]), kit)
        yield 0
    kept: list[Kit] = []
    while groups:
        _, group = groups.popitem()
        rivals = list(group.values())
        if len(rivals) > 1:
            rivals = [rivals[index] for index in (yield from unbeaten(list(group), list(senses.values())))]
        elif not len(groups) % 256:
            yield 0
        kept += rivals
    return kept
