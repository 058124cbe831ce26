"""What every page of a loadout has: its title, its description, its problems, and text as large as fits."""

from collections.abc import Callable

from designer.core.bill import Bill
from designer.core.block import BlockEntry
from designer.core.derived import Derived
from designer.core.numbers import Number
from designer.export.clean_text import clean, clean_lines
from designer.export.options import Options
from designer.export.report import ILLEGAL, Report
from designer.export.sections import Section
from designer.gui.printing.card import Card, CardFrame, CardSize
from designer.gui.printing.flow import Flowable, height_of
from designer.gui.printing.typesetter import Typesetter

_FONT_SIZES = (40, 37, 34, 32, 30, 28, 26)
_WHEN_SEVERAL_PAGES = 32


def money(bill: Bill, figure: Derived[Number] | None, options: Options) -> str:
    """Blank if the game gives none, or if prices are not wanted."""
    return options.notation.show(figure.value, bill.money_stat) if figure and options.price else ""


def mass(bill: Bill, figure: Derived[Number] | None, options: Options) -> str:
    return options.notation.show(figure.value, bill.mass_stat) if figure else ""


def own_notices(said: Report) -> list[BlockEntry]:
    """A weapon's notices, less what the top of the page says: that it is illegal, and who is shooting."""
    return [notice for notice in said.notices if notice.label not in (ILLEGAL, "Worked out for")]


def loadout_pages(bill: Bill, size: CardSize, set_in: Callable[[Typesetter], list[Flowable]]) -> list[Card]:
    """On one page if it can be done in type that is easy to read. Any notes come last."""
    frame = CardFrame(size, clean(bill.loadout.name), bill.game.credit)
    notes = clean_lines(bill.loadout.notes)

    def stack_at(font_size: int) -> list[Flowable]:
        typesetter = Typesetter(size.text_width, font_size)
        return set_in(typesetter) + typesetter.sections([Section("Notes", lines=notes)] if notes else [])

    for font_size in _FONT_SIZES:
        stack = stack_at(font_size)
        if height_of(stack) <= frame.room:
            return frame.fill(stack)
        if height_of(stack) * (_FONT_SIZES[-1] / font_size) ** 2 > frame.room:
            break
    return frame.fill(stack_at(_WHEN_SEVERAL_PAGES))


def introduction(bill: Bill, typesetter: Typesetter, with_problems: bool) -> list[Flowable]:
    """The description, and what is wrong. A missing or illegal weapon is always said."""
    violations = list(bill.violations) if with_problems else []
    for billed in bill.weapons:
        violations += [violation for violation in billed.violations if violation not in violations]
    problems = [BlockEntry("", clean(violation.message)) for violation in violations]
    return typesetter.description(clean_lines(bill.loadout.description)) + typesetter.warnings(problems)
