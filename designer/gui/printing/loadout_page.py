"""What every page of a loadout has: its title, its description, its problems, and text as large as fits."""

import math
from collections.abc import Callable, Iterable
from itertools import chain

from designer.core.bill import Bill
from designer.core.block import BlockEntry, Role
from designer.core.derived import Derived
from designer.core.game import SHOOTER, SHOT
from designer.core.numbers import Number
from designer.export.clean_text import clean, clean_lines
from designer.export.items import item_weapons
from designer.export.options import Options
from designer.export.report import Report, worked_out_for
from designer.gui.printing.card import CardFrame, Cards, CardSize
from designer.gui.printing.flow import Flowable
from designer.gui.printing.typesetter import Typesetter

_FONT_SIZES = (40, 37, 34, 32, 30, 28, 26)
_WHEN_SEVERAL_PAGES = 32
_FLOWABLES_BETWEEN_PAUSES = 40


def money(bill: Bill, figure: Derived[Number] | None, options: Options) -> str:
    """Words a price, unless the game gives none or prices are not wanted."""
    return options.notation.show(figure.value, bill.money_stat) if figure and options.price else ""


def mass(bill: Bill, figure: Derived[Number] | None, options: Options) -> str:
    return options.notation.show(figure.value, bill.mass_stat) if figure else ""


def own_notices(said: Report) -> list[BlockEntry]:
    """A weapon's notices, less what the top of the page says: that it is illegal, and who is shooting."""
    return [notice for notice in said.notices if notice.role not in (Role.ERROR, Role.SETTING)]


def loadout_pages(bill: Bill, size: CardSize, set_in: Callable[[Typesetter], Iterable[Flowable]]) -> Cards:
    """Sets a loadout on one page, if that can be done in type that is easy to read. Any notes come last."""
    frame = CardFrame(size, clean(bill.loadout.name), bill.game.credit)
    notes = clean_lines(bill.loadout.notes)
    attempts = [(font_size, frame.room) for font_size in _FONT_SIZES]
    for font_size, room in (*attempts, (_WHEN_SEVERAL_PAGES, math.inf)):
        typesetter = Typesetter(size.text_width, font_size)
        stack = []
        height = 0.0
        for flowable in chain(set_in(typesetter), typesetter.notes(notes)):
            stack.append(flowable)
            height += flowable.height
            if height > room:
                break
            if len(stack) % _FLOWABLES_BETWEEN_PAUSES == 0:
                yield None
        if height <= room:
            yield from frame.fill(stack)
            return


def introduction(bill: Bill, typesetter: Typesetter, options: Options, is_sheet: bool) -> list[Flowable]:
    """Sets the description, what is wrong, and anything unusual that the figures are worked out for.

    Only a sheet has the problems of the whole loadout, and its title says who the shooter is.
    """
    violations = list(bill.violations) if is_sheet else []
    for billed in bill.weapons:
        violations += [violation for violation in billed.violations if violation not in violations]
    warnings = [BlockEntry("", clean(violation.message)) for violation in violations]
    groups = (SHOT,) if is_sheet else (SHOT, SHOOTER)
    settings = (entry for weapon in item_weapons(bill) for entry in worked_out_for(weapon, options.notation, *groups))
    warnings += dict.fromkeys(settings)
    return typesetter.description(clean_lines(bill.loadout.description)) + typesetter.warnings(warnings)
