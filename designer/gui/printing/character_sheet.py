"""A page for a character or a squad: each weapon with their own rolls, rounds to tick off, and the bill."""

from collections.abc import Iterator, Sequence

from designer.core.attack import Viewpoint
from designer.core.block import BlockEntry
from designer.core.derived import Term
from designer.core.game import SHOOTER, Evaluation
from designer.core.loadouts.bill import Bill, BilledWeapon, BillItem
from designer.core.numbers import ratio
from designer.core.results.play import Play
from designer.export.loadout_report import price_of_one
from designer.export.options import Options
from designer.export.plot import FAINT
from designer.export.report import report
from designer.export.text_layout import clean
from designer.gui.printing.card import Cards, CardSize
from designer.gui.printing.flow import Flowable, height_of, kept_together, mixed_paragraph, side_by_side
from designer.gui.printing.loadout_pages import introduction, loadout_pages, mass, money, own_notices
from designer.gui.printing.pictures import WeaponPicture
from designer.gui.printing.play_text import LoadText, PlayText, assumed
from designer.gui.printing.rolls import fits_across
from designer.gui.printing.tables import LedgerRow, ledger
from designer.gui.printing.text_style import TextStyle
from designer.gui.printing.typesetter import Typesetter

_LEFT_SHARE = 0.4
_MOST_LINES_OF_BOXES = 4
_MOST_COPIES_WITH_BOXES = 6
# Columns are never split between pages, so taller ones go one above the other.
_TALLEST_COLUMN = 800


def character_sheet(bill: Bill, options: Options, size: CardSize) -> Cards:
    blocks = []
    caveats: list[Term] = []
    for billed in bill.weapons:
        if billed.weapon:
            blocks.append(_WeaponBlock(billed, billed.weapon, options))
            caveats += blocks[-1].caveats
            yield None
    fine_print = [BlockEntry("", "The rolls have the shooter's skill in them already.")] if blocks else []
    fine_print += assumed(caveats)
    heading = LedgerRow("Bill" if options.price else "Carried", ("Count", "Mass", "Each", "Cost"))
    rows = list(_bill_rows(bill, options))

    def set_in(typesetter: Typesetter) -> Iterator[Flowable]:
        yield from _header(bill, options, typesetter)
        yield from introduction(bill, typesetter, options, is_sheet=True)
        for block in blocks:
            yield from block.stack(typesetter)
        yield from (typesetter.gap(0.4), typesetter.heavy_rule())
        yield from ledger(heading, rows, typesetter.width, round(0.9 * typesetter.font_size))
        yield from typesetter.fine_print(fine_print)

    yield from loadout_pages(bill, size, set_in)


def _header(bill: Bill, options: Options, typesetter: Typesetter) -> list[Flowable]:
    loadout = bill.loadout
    who = [f"{loadout.people:,} people"] if loadout.people > 1 else []
    if loadout.shooter is not None or bill.weapons:
        who.append(clean(bill.game.describe(SHOOTER, bill.situation, options.notation)))
    left = Typesetter(0.6 * typesetter.width, typesetter.font_size)
    title = left.title(clean(loadout.name), " · ".join(who))
    right = Typesetter(0.38 * typesetter.width, typesetter.font_size)
    totals = right.totals(*_money_left(bill, options), _carrying(bill, options))
    return [side_by_side(title, totals, typesetter.width - right.width)]


def _money_left(bill: Bill, options: Options) -> tuple[str, str]:
    """Words the money left, as large words and the small ones after them."""
    budget, notation = bill.loadout.budget, options.notation
    if not options.price:
        return "", ""
    if bill.money_stat.unit != "$":
        return ("", "") if budget is None else (notation.show(budget, bill.money_stat), "Resources")
    if budget is None or bill.money_left is None:
        return (money(bill, bill.cost, options), "in all") if bill.cost.value else ("", "")
    left = bill.money_left.value
    amount = notation.show(max(left, -left), bill.money_stat)
    whole = notation.show(budget, bill.money_stat)
    return (f"{amount} over", whole) if left < 0 else (f"{amount} left", f"of {whole}")


def _carrying(bill: Bill, options: Options) -> str:
    loadout, notation = bill.loadout, options.notation
    if not bill.mass.value:
        return ""
    words = f"carrying {notation.show(ratio(bill.mass.value, loadout.people), bill.mass_stat)}"
    if loadout.carry_limit is not None:
        words += f" of {notation.show(loadout.carry_limit, bill.mass_stat)}"
    return f"{words} each" if loadout.people > 1 else words


def _bill_rows(bill: Bill, options: Options) -> Iterator[LedgerRow]:
    items = bill.items
    for item in items:
        count = options.notation.number(item.quantity)
        figures = (count, mass(bill, item.mass, options), _each(bill, item, options), money(bill, item.cost, options))
        yield LedgerRow(clean(item.name), figures)
    total_mass = mass(bill, bill.mass, options) if any(item.mass for item in items) else ""
    adds_up = bill.money_stat.unit == "$" and any(item.cost for item in items)
    total_cost = money(bill, bill.cost, options) if adds_up else ""
    if total_mass or total_cost:
        yield LedgerRow("Total", ("", total_mass, "", total_cost), bold=True)


def _each(bill: Bill, item: BillItem, options: Options) -> str:
    """The price of one of several."""
    if not (options.price and item.price and item.cost) or item.price.value == item.cost.value:
        return ""
    return price_of_one(bill, item, options.notation)


class _WeaponBlock:
    """One line of weapons: the name and picture on the left, the rolls on the right, and then each load."""

    def __init__(self, billed: BilledWeapon, weapon: Evaluation, options: Options) -> None:
        self._copies = billed.line.quantity
        self._report = report(weapon, options._replace(full=False))
        self._picture = WeaponPicture(weapon)
        self._text = PlayText(Play(weapon, Viewpoint.SHOOTER), options.notation)
        self._loads = [
            (self._text.with_load(each.rounds.load), each.rounds.quantity) for each in billed.loads if not each.barrel
        ]
        self._rounds_by_barrel = {clean(each.barrel): each.rounds.quantity for each in billed.loads}
        self._notices = own_notices(self._report)
        self._unit = weapon.game.card.ticked
        self._dice = self._text.dice()
        self.caveats = self._text.caveats

    def stack(self, typesetter: Typesetter) -> list[Flowable]:
        said, (main, *carried) = self._report, self._text.barrels
        left = Typesetter(_LEFT_SHARE * typesetter.width - typesetter.font_size, typesetter.font_size)
        right = Typesetter((1 - _LEFT_SHARE) * typesetter.width, typesetter.font_size)
        stack = [typesetter.gap(0.3), typesetter.heavy_rule()]
        if fits_across(main.rolls, right.width, right.font_size):
            picture = self._picture.flowable(0.8 * left.width, 3.9 * left.font_size)
            stack += _columns([*self._heading(left), picture], right.rolls(main.rolls), typesetter)
        else:
            picture = self._picture.flowable(right.width, 3.9 * left.font_size)
            stack += (
                _columns(self._heading(left), [picture], typesetter) if self._picture else self._heading(typesetter)
            )
            stack += [typesetter.gap(0.3), *typesetter.rolls(main.rolls)]
        stack = kept_together(stack + typesetter.reminders(self._dice + self._text.range_rules + self._text.reminders))
        for load, rounds in self._loads:
            stack += self._load(load, rounds, left, right, typesetter)
        if not self._loads and main.rounds:
            loaded = LoadText("When full")
            stack += self._load(loaded, main.rounds, left, right, typesetter)
        for barrel in carried:
            stack += [
                typesetter.light_rule(),
                *_columns(left.barrel_heading(barrel), right.rolls(barrel.rolls), typesetter),
            ]
            rounds = self._rounds_by_barrel.get(barrel.title, 0)
            stack += self._load(
                LoadText("" if rounds else "When full"), rounds or barrel.rounds, left, right, typesetter
            )
            stack += typesetter.fine_print(self._text.about_carried_weapon())
        stack += typesetter.description(said.description) + typesetter.notes(said.notes)
        return stack + typesetter.fine_print(self._notices)

    def _heading(self, typesetter: Typesetter) -> list[Flowable]:
        said, main = self._report, self._text.barrels[0]
        name = said.name if self._copies == 1 else f"{self._copies:,} × {said.name}"
        about = " · ".join(filter(None, (said.kind, self._text.ammunition, *main.other_figures)))
        return typesetter.subtitle(name, main.damage) + typesetter.aside(about, small=True)

    def _load(
        self, load: LoadText, rounds: int, left: Typesetter, right: Typesetter, whole: Typesetter
    ) -> list[Flowable]:
        """Sets one load with its tick-boxes. A few copies each have boxes of their own."""
        plain = TextStyle(whole.font_size)
        ticks = self._text.tick_boxes(rounds)
        count = f"× {ticks:,}" + (" each" if self._copies > 1 else "")
        runs = [(load.name or self._unit, plain), (f"{count} ", plain._replace(colour=FAINT))]
        runs.append((load.damage, plain._replace(bold=True)))
        label = mixed_paragraph(runs, left.width) + left.reminders(load.changes)[1:]
        boxes = [*right.rolls(load.rolls), right.gap(0.2)] if load.rolls else []
        if 1 < self._copies <= _MOST_COPIES_WITH_BOXES:
            for number in range(1, self._copies + 1):
                boxes += right.numbered_tick_boxes(number, ticks, _MOST_LINES_OF_BOXES - 1)
        else:
            boxes += right.tick_boxes(ticks, _MOST_LINES_OF_BOXES)
        return [whole.light_rule(), *_columns(label, boxes, whole)]


def _columns(left: Sequence[Flowable], right: Sequence[Flowable], typesetter: Typesetter) -> list[Flowable]:
    if max(height_of(left), height_of(right)) > _TALLEST_COLUMN:
        return [*left, *right]
    return [side_by_side(left, right, _LEFT_SHARE * typesetter.width)]
