"""Builds in exact order of merit: always open the box, on any frame, whose corner promises most."""

import math
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count

from designer.core.work import Work, between
from designer.finder.boxes import Box, Packer
from designer.finder.kits import Kit, fittings_in, stock
from designer.finder.ledger import FUSS
from designer.finder.podium import Build, Merit, Podium
from designer.finder.terms import Terms


def prove(terms: Terms, podium: Podium, effort: int) -> Work[None]:
    """Fills the podium, which is left unproven if that would take more than `effort` kits or boxes."""
    ranges = yield from between(0, 0.3, stock(terms, effort))
    if ranges is None:
        podium.proven = False
        return
    packer = Packer([terms.cost, terms.goal, *terms.limits], terms.ledger)
    boxes = yield from packer.pack(ranges)
    queue = _Queue(terms, podium)
    for frame in range(len(terms.space.frames)):
        queue.offer(frame, boxes)
        yield 0.3
    builds, opened = queue.builds, 0
    while queue.builds and not podium.full:
        merit, box = queue.take()
        _, cost, _, frame = merit
        yield 0.3 + 0.7 * max((1 - queue.builds / builds) ** 4 / 2, opened / effort)
        if not podium.wants(frame, cost):
            continue
        if box.size > 1:
            if (opened := opened + 1) > effort:
                podium.proven = False
                return
            queue.offer(frame, box.halves or (yield from packer.split(box)))
        elif build := _confirmed(terms, merit, box.kit):
            podium.add(build)
        else:
            podium.proven = False


class _Queue:
    """Boxes on frames, by the best merit that anything in them could have. Of equals, the newest goes first."""

    def __init__(self, terms: Terms, podium: Podium) -> None:
        self.builds = 0
        self._terms, self._podium = terms, podium
        self._heap: list[tuple[Merit, int, Box]] = []
        self._ages = count(0, -1)

    def offer(self, frame: int, boxes: Sequence[Box]) -> None:
        for box in boxes:
            if merit := self._promise(frame, box):
                heappush(self._heap, (merit, next(self._ages), box))
                self.builds += box.size

    def take(self) -> tuple[Merit, Box]:
        merit, _, box = heappop(self._heap)
        self.builds -= box.size
        return merit, box

    def _promise(self, frame: int, box: Box) -> Merit | None:
        """None if nothing in the box can count."""
        terms, (cost_corner, goal_corner, *corners) = self._terms, box.corners
        id, _, complexity = terms.space.frames[frame]
        cost = -math.inf if cost_corner is None else terms.cost.score(id, cost_corner)
        if cost is None or not self._podium.wants(frame, cost):
            return None
        for limit, corner in zip(terms.limits, corners, strict=True):
            if corner is not None and limit.score(id, corner) is None:
                return None
        goal = -math.inf if goal_corner is None else terms.goal.score(id, goal_corner)
        return None if goal is None else (goal, cost, (complexity + box.low[FUSS]) * terms.breaks_ties, frame)


def _confirmed(terms: Terms, merit: Merit, kit: Kit) -> Build | None:
    """The build, if its ordinary sheet bears out all that the gauges said of it."""
    search, question, game = terms.search, terms.question, terms.search.game
    frame, fittings = terms.space.frames[merit[3]], fittings_in(kit[1], terms.fittings)
    evaluation = game.evaluate(question.design.choosing(terms.space.choices(frame.id, fittings)), question.situation)
    sheet = evaluation.sheet
    goal, cost = question.goal.measure.of(game, sheet), sheet.stats[search.cost_key].value
    sound = (
        sheet.legal
        and search.can_fire(sheet)
        and (terms.goal.score_of(goal), terms.cost.score_of(cost)) == merit[:2]
        and all(each.met_by(each.measure.of(game, sheet)) for each in question.requirements)
    )
    return Build(evaluation, goal, cost, frame, tuple(each.id for each in fittings), merit) if sound else None
