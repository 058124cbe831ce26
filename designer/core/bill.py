"""A loadout worked out: each line's price and mass, the totals, and what is wrong with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from designer.core.carrying import DOTS, Carried, Carrying
from designer.core.derived import Derived, Term, chosen, unless
from designer.core.design import Design
from designer.core.errors import one_line, quoted
from designer.core.fields import Choices
from designer.core.game import SHOOTER, Evaluation, Game
from designer.core.loadout import Gear, Loadout, Rounds, WeaponLine
from designer.core.loads import LOAD, find_load
from designer.core.notation import PLAIN
from designer.core.numbers import Number, ratio
from designer.core.stats import LESS, Stat
from designer.core.violations import RuleViolation, error

_NOTHING = Term(0, "Nothing")


class BillItem(NamedTuple):
    """One row of a bill. `price` is of one, and `cost` and `mass` of all. Prices include the markup.

    A figure is None where the game gives none.
    """

    name: str
    quantity: int
    price: Derived[Number] | None = None
    cost: Derived[Number] | None = None
    mass: Derived[Number] | None = None


class BilledRounds(NamedTuple):
    """Rounds of one load. `weapon` has that load in it, and `item` counts the rounds of every copy."""

    rounds: Rounds
    weapon: Evaluation
    item: BillItem


class BilledWeapon(NamedTuple):
    """One line of weapons, for the loadout's shooter. `weapon` is None if it is missing.

    `uses_rounds` is false for a knife or a club.
    """

    line: WeaponLine
    weapon: Evaluation | None
    item: BillItem
    loads: tuple[BilledRounds, ...] = ()
    violations: tuple[RuleViolation, ...] = ()
    uses_rounds: bool = True


class Bill(NamedTuple):
    """A loadout with its figures: what every view and export of one reads.

    Attributes:
        situation: The one that its weapons are worked out in.
        cost: The sum of the items or, where money is dots, the highest of them.
        money_left: Of the budget, or None with no budget. Likewise `mass_left`, which is for each person.
        money_stat: How to show any of its prices. Likewise `mass_stat`.
    """

    loadout: Loadout
    game: Game
    situation: Choices
    weapons: tuple[BilledWeapon, ...]
    gear: tuple[BillItem, ...]
    cost: Derived[Number]
    mass: Derived[Number]
    money_left: Derived[Number] | None
    mass_left: Derived[Number] | None
    violations: tuple[RuleViolation, ...]
    money_stat: Stat
    mass_stat: Stat

    @property
    def items(self) -> list[BillItem]:
        """Every row, in order."""
        return _items(self.weapons, self.gear)


def situation_for(loadout: Loadout, game: Game, situation: Choices) -> Choices:
    """That situation with the loadout's shooter in it, if it has one. What the shooter leaves out is the default."""
    situation = {**game.situation.defaults, **situation}
    if loadout.shooter is None:
        return situation
    usual_shooter = {field.key: field.default for field in game.situation if field.group == SHOOTER}
    return {**situation, **usual_shooter, **loadout.shooter}


class Biller:
    """Works out loadouts of one game. It remembers the last one's lines, so an edit redoes only its own."""

    def __init__(self, carrying: Carrying) -> None:
        self.carrying = carrying
        self._game = carrying.game
        self._money = Stat("cost", "Cost", carrying.money, LESS)
        self._mass = Stat("mass", "Mass", carrying.mass_unit, LESS)
        self._situation: Choices = {}
        self._markup: Number = 0
        self._last_totals: tuple[list[BillItem], Derived[Number], Derived[Number]] | None = None
        self._known: dict[str, tuple[Design | None, BilledWeapon]] = {}

    def bill(self, loadout: Loadout, find: Callable[[str], Design | None], situation: Choices | None = None) -> Bill:
        """`find` gives the design with an id, if there is one. `situation` is for all that the loadout doesn't set."""
        situation = situation_for(loadout, self._game, situation or {})
        if LOAD in situation:
            situation = {**situation, LOAD: ""}
        markup = 0 if self.carrying.money == DOTS else loadout.markup_percent
        weapons = self._weapons(loadout.weapons, find, situation, markup)
        gear = tuple(self._gear(each, markup) for each in loadout.gear)
        items = _items(weapons, gear)
        cost, mass = self._totals(items)
        mass_each = mass if loadout.people == 1 else mass.over(chosen(loadout.people, "People"))
        money_left = _left(loadout.budget, "Budget", cost.as_term("Spent"))
        mass_left = _left(loadout.carry_limit, "Carrying limit", mass_each.as_term("Carried"))
        violations = [violation for each in weapons for violation in each.violations]
        violations += self._overruns(loadout, items, money_left, mass_left)
        if loadout.shooter is not None:
            carried = [
                Carried(each.item.name, each.weapon.sheet, ratio(each.line.quantity, loadout.people))
                for each in weapons
                if each.weapon
            ]
            violations += self.carrying.violations(carried, mass_each.value, situation)
            weapons = tuple(self._burdened(each, mass_each.value) for each in weapons)
        figures = cost, mass, money_left, mass_left
        return Bill(loadout, self._game, situation, weapons, gear, *figures, tuple(violations), self._money, self._mass)

    def marked_up(self, price: Derived[Number], markup: Number) -> Derived[Number]:
        if not markup or self.carrying.money == DOTS:
            return price
        return Derived.start(price.as_term("List price")).plus_percent(chosen(markup, "Markup"))

    def _weapons(
        self, lines: Sequence[WeaponLine], find: Callable[[str], Design | None], situation: Choices, markup: Number
    ) -> tuple[BilledWeapon, ...]:
        known = self._known if self._situation == situation else {}
        same_markup = markup == self._markup
        self._situation, self._markup, self._known = situation, markup, {}
        weapons = []
        for line in lines:
            design = find(line.id)
            known_design, billed = known.get(line.id, (None, None))
            if billed is None or known_design is not design:
                billed = self._weapon(line, design, None)
            elif billed.line != line or not same_markup:
                billed = self._weapon(line, design, billed.weapon)
            self._known[line.id] = design, billed
            weapons.append(billed)
        return tuple(weapons)

    def _weapon(self, line: WeaponLine, design: Design | None, known: Evaluation | None) -> BilledWeapon:
        """`known` is the design worked out in the present situation, if that has been done."""
        if design is None or design.system != self._game.id:
            name = design.name if design else line.name or line.id
            cause = "is a weapon of another game" if design else "is missing"
            problem = error(f"{one_line(quoted(name))} {cause}, so it adds nothing to the totals.")
            return BilledWeapon(line, None, BillItem(name, line.quantity), violations=(problem,))
        weapon = known or self._game.evaluate(design, self._situation)
        carrying, markup = self.carrying, self._markup
        name = one_line(design.name)
        violations = [error(f"{name}: {each.message}") for each in weapon.sheet.violations if each.severity == "error"]
        loads = []
        for rounds in line.rounds:
            load = find_load(weapon.sheet.loads, rounds.load)
            if rounds.load and not load:
                lacking = one_line(quoted(rounds.load))
                violations.append(error(f"{name} has no load {lacking}, so those rounds count as its usual ones."))
            loaded = weapon.with_load(rounds.load)
            label = f"{load.name if load else rounds.load or 'Rounds'} for {design.name}"
            price, mass = carrying.round_cost(loaded.sheet), carrying.round_mass(loaded.sheet)
            loads.append(
                BilledRounds(rounds, loaded, self._item(label, rounds.quantity * line.quantity, price, mass, markup))
            )
        item = self._item(design.name, line.quantity, carrying.cost(weapon.sheet), carrying.mass(weapon.sheet), markup)
        return BilledWeapon(line, weapon, item, tuple(loads), tuple(violations), carrying.capacity(weapon.sheet) > 0)

    def _gear(self, gear: Gear, markup: Number) -> BillItem:
        price, mass = Derived.start(chosen(gear.cost, "Price")), Derived.start(chosen(gear.mass, "Mass"))
        return self._item(gear.name, gear.quantity, price, mass, markup)

    def _item(
        self, name: str, quantity: int, price: Derived[Number] | None, mass: Derived[Number] | None, markup: Number
    ) -> BillItem:
        times = list(unless(1, chosen(quantity, "Count")))
        cost = None
        if price:
            price = self.marked_up(price, markup)
            cost = price if self.carrying.money == DOTS and quantity else price.times(*times)
        return BillItem(name, quantity, price, cost, mass.times(*times) if mass else None)

    def _totals(self, items: list[BillItem]) -> tuple[Derived[Number], Derived[Number]]:
        """Cost and mass. Typing a name or a budget changes neither, and a long list is slow to add up."""
        if self._last_totals is None or self._last_totals[0] != items:
            mass = _sum([item.mass.as_term(item.name) for item in items if item.mass])
            self._last_totals = items, self._total_cost(items), mass
        return self._last_totals[1:]

    def _total_cost(self, items: Iterable[BillItem]) -> Derived[Number]:
        terms = [item.cost.as_term(item.name) for item in items if item.cost]
        if self.carrying.money == DOTS and terms:
            return Derived.start(max(terms, key=lambda term: term.amount))
        return _sum(terms)

    def _overruns(
        self,
        loadout: Loadout,
        items: Iterable[BillItem],
        money_left: Derived[Number] | None,
        mass_left: Derived[Number] | None,
    ) -> Iterator[RuleViolation]:
        budget = loadout.budget or 0
        if money_left and money_left.value < 0 and self.carrying.money == DOTS:
            for item in items:
                if item.cost and item.cost.value > budget:
                    needed, held = PLAIN.number(item.cost.value), PLAIN.number(budget)
                    yield error(f"{one_line(item.name)} needs Resources {needed}, and the budget is Resources {held}.")
        elif money_left and money_left.value < 0:
            yield error(f"{PLAIN.show(-money_left.value, self._money)} over the budget.")
        if mass_left and mass_left.value < 0:
            yield error(f"{PLAIN.show(-mass_left.value, self._mass)} over the carrying limit.")

    def _burdened(self, billed: BilledWeapon, mass: Number) -> BilledWeapon:
        """With any penalty for the whole load in its rolls."""
        if billed.weapon is None:
            return billed
        design, game, sheet = billed.weapon
        changes = self.carrying.burden(sheet, mass)
        if not changes:
            return billed
        weapon = game.evaluate(design, {**sheet.situation, **changes})
        loads = [each._replace(weapon=weapon.with_load(each.rounds.load)) for each in billed.loads]
        return billed._replace(weapon=weapon, loads=tuple(loads))


def _items(weapons: Iterable[BilledWeapon], gear: Iterable[BillItem]) -> list[BillItem]:
    items = []
    for each in weapons:
        items += [each.item, *(load.item for load in each.loads)]
    return [*items, *gear]


def _sum(terms: Sequence[Term[Number]]) -> Derived[Number]:
    first, *rest = terms or [_NOTHING]
    return Derived.start(first).plus(*rest)


def _left(limit: Number | None, label: str, used: Term[Number]) -> Derived[Number] | None:
    return None if limit is None else Derived.start(chosen(limit, label)).minus(used)
