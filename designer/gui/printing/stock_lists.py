"""A loadout as a shop's price list, or as a table of loot to roll on."""

from collections.abc import Iterator, Sequence

from designer.core.bill import Bill, BilledRounds, BillItem
from designer.core.game import Evaluation
from designer.core.play import large_figures
from designer.export.clean_text import clean
from designer.export.loadout_report import finds, rounds_found
from designer.export.loot import die_table, loot_tables
from designer.export.options import Options
from designer.export.report import report
from designer.gui.printing.card import Cards, CardSize
from designer.gui.printing.flow import Flowable
from designer.gui.printing.ledger import LedgerRow, ledger
from designer.gui.printing.loadout_page import introduction, loadout_pages, money, own_notices
from designer.gui.printing.pictures import WeaponPicture
from designer.gui.printing.typesetter import Typesetter


def price_list(bill: Bill, options: Options, size: CardSize) -> Cards:
    """Lists the price of one of each thing, with any markup in it and unsaid. Rounds are priced by the ten."""
    labels = list(bill.game.card.large.values())
    weapons = []
    for billed in bill.weapons:
        rounds = [_rounds_on_sale(bill, each, options) for each in billed.loads]
        if billed.weapon:
            row = _weapon_row(billed.weapon, options, rounds)
            weapons.append(row._replace(figures=(*row.figures, *_stock_and_price(bill, billed.item, options))))
            yield None
    others = [LedgerRow(clean(item.name), _stock_and_price(bill, item, options)) for item in bill.gear]

    def set_in(typesetter: Typesetter) -> Iterator[Flowable]:
        yield from _header(bill, "Price list" if options.price else "Stock", typesetter, options)
        yield from _list(LedgerRow("Weapon", (*labels, "In stock", "Price")), weapons, typesetter)
        yield from _list(LedgerRow("Gear", ("In stock", "Price")), others, typesetter)

    yield from loadout_pages(bill, size, set_in)


def loot_table(bill: Bill, options: Options, size: CardSize) -> Cards:
    """Lays out a table to roll on, with a row for each find."""
    labels = list(bill.game.card.large.values())
    rows = []
    for item, weapon, loads in finds(bill):
        row = (
            _weapon_row(weapon, options, list(map(rounds_found, loads)))
            if weapon
            else LedgerRow("", [""] * len(labels))
        )
        rows.append(row._replace(name=_counted(item), figures=(*row.figures, money(bill, item.cost, options))))
        yield None
    tables = [rows[part.start : part.stop] for part in loot_tables(len(rows))]

    def set_in(typesetter: Typesetter) -> Iterator[Flowable]:
        first_roll = die_table(len(tables) if len(tables) > 1 else len(rows) or 1)
        yield from _header(bill, f"Roll a {first_roll.die}" if rows else "Nothing to find", typesetter, options)
        if len(tables) > 1:
            choices = [LedgerRow(f"Roll on table {number}", ()) for number in range(1, len(tables) + 1)]
            yield from _rolled(LedgerRow("", ()), choices, typesetter)
        for number, table in enumerate(tables, start=1):
            title = f"Table {number}" if len(tables) > 1 else "Find"
            yield from _rolled(LedgerRow(title, (*labels, "Value")), table, typesetter)

    yield from loadout_pages(bill, size, set_in)


def _header(bill: Bill, subtitle: str, typesetter: Typesetter, options: Options) -> list[Flowable]:
    return typesetter.title(clean(bill.loadout.name), subtitle) + introduction(
        bill, typesetter, options, is_sheet=False
    )


def _list(heading: LedgerRow, rows: Sequence[LedgerRow], typesetter: Typesetter) -> Iterator[Flowable]:
    if rows:
        yield from (typesetter.gap(0.3), typesetter.heavy_rule())
        yield from ledger(heading, rows, typesetter.width, typesetter.font_size)


def _rolled(heading: LedgerRow, rows: Sequence[LedgerRow], typesetter: Typesetter) -> Iterator[Flowable]:
    table = die_table(len(rows))
    keyed = [row._replace(key=label) for row, label in zip(rows, table.labels, strict=True)]
    return _list(heading._replace(key=table.die), keyed, typesetter)


def _weapon_row(weapon: Evaluation, options: Options, rounds: Sequence[str]) -> LedgerRow:
    """Makes a weapon's row of large figures. Beneath the name are its kind, its rounds and its notices."""
    said = report(weapon, options._replace(full=False))
    figures = large_figures(weapon, options.notation)
    shown = {figure.stat: clean(figure.text) for figure in figures}
    notices = [f"{each.label}: {each.text}" for each in own_notices(said)]
    notes = [f"Notes: {' '.join(said.notes)}"] if said.notes else []
    remark = " · ".join(filter(None, (said.kind, *rounds, " ".join(said.description), *notices, *notes)))
    return LedgerRow(said.name, [shown.get(key, "") for key in weapon.game.card.large], remark, WeaponPicture(weapon))


def _stock_and_price(bill: Bill, item: BillItem, options: Options) -> tuple[str, str]:
    return options.notation.number(item.quantity), money(bill, item.price, options)


def _rounds_on_sale(bill: Bill, billed: BilledRounds, options: Options) -> str:
    price = billed.item.price
    if not (price and options.price):
        return rounds_found(billed)
    return f"{rounds_found(billed)} at {options.notation.show(10 * price.value, bill.money_stat)} for ten"


def _counted(item: BillItem) -> str:
    return clean(item.name) if item.quantity == 1 else f"{item.quantity:,} × {clean(item.name)}"
