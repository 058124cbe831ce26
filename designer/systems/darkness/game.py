"""The World of Darkness house rules as the rest of the program sees them."""

from collections.abc import Iterable, Sequence

from designer.core.block import Block, CardFigures, Roll
from designer.core.fields import Choices
from designer.core.game import SHOOTER, Game
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.odds import AmmoUse, Axis, Band, Fold, Odds, Shot
from designer.core.rules import RuleBook
from designer.core.sheet import Figures, Sheet
from designer.core.violations import RuleViolation
from designer.systems.darkness import block, forms, heat, rolls, stats
from designer.systems.darkness.attack import Firing
from designer.systems.darkness.choices import GunChoices, Situation
from designer.systems.darkness.figures import Weapon, weapon
from designer.systems.darkness.gun import Gun
from designer.systems.darkness.legality import violations
from designer.systems.darkness.tables import TABLES, Catalogue


class Darkness(Game[Weapon]):
    """The user sets the stat block, and the pools, ranges and odds follow from it."""

    id = "darkness"
    name = "World of Darkness"
    credit = "A forum's weapon house rules for White Wolf's World of Darkness and the God-Machine Chronicle"
    tables = TABLES
    card = CardFigures({"damage": "Damage", "range_short": "Short range", "capacity": "Rounds"})
    first_plotted = "damage"  # With pools this large, the chance to hit is nearly flat.
    stats, mode_stats, metrics = stats.STATS, stats.MODE_STATS, stats.METRICS
    headline = ("damage", "bonus", "range", "single_pool", "concealment", "load")
    axis = Axis("Distance", "m")

    def __init__(self, rules: RuleBook) -> None:
        super().__init__(rules)
        self.catalogue = Catalogue(rules)
        self.form = forms.design_form(self.catalogue)
        self.situation = forms.situation_form(self.catalogue)

    def figures(self, choices: Choices, situation: Choices) -> Figures[Weapon]:
        gun = Gun(self.catalogue, self.form.typed(GunChoices, choices))
        built = weapon(gun, self.situation.typed(Situation, situation))
        return Figures(built.stats, built.modes, built)

    def violations(self, figures: Figures[Weapon], situation: Choices) -> Iterable[RuleViolation]:
        return violations(figures.weapon.gun)

    def band_edges(self, sheet: Sheet[Weapon], situation: Choices) -> Sequence[Number]:
        return self._firing(sheet, situation).edges()

    def odds(self, sheet: Sheet[Weapon], situation: Choices, distance: Number) -> Odds:
        return self._odds(self._firing(sheet, situation), distance)

    def bands(self, sheet: Sheet[Weapon], situation: Choices) -> tuple[Band, ...]:
        """As for any game, but with one `Firing` for all the bands."""
        firing = self._firing(sheet, situation)
        edges = firing.edges()
        return tuple(Band(near, far, self._odds(firing, far)) for near, far in zip((0, *edges), edges, strict=False))

    def block(self, sheet: Sheet[Weapon], notation: Notation) -> Block:
        return block.stat_block(sheet.weapon, notation)

    def rolls(self, sheet: Sheet[Weapon]) -> Sequence[Roll]:
        return [rolls.chance_die_roll(sheet.weapon)]

    def how_to_roll(self, sheet: Sheet[Weapon]) -> str:
        return rolls.how_to_roll(sheet.weapon)

    def damage(self, sheet: Sheet[Weapon], shot: Shot, notation: Notation) -> str:
        return block.rating(sheet.weapon.gun, notation)

    def fold(self, sheet: Sheet[Weapon]) -> Fold | None:
        return rolls.fold(sheet.weapon)

    def shot_note(self, sheet: Sheet[Weapon], mode: str) -> str:
        return rolls.shot_note(sheet.weapon, sheet.weapon.attacks[mode])

    def ammo_use(self, sheet: Sheet[Weapon], shot: Shot) -> AmmoUse:
        gun = sheet.weapon.gun
        if gun.melee:
            return AmmoUse()
        rounds = gun.modes[shot.key].whole("rounds")
        # Rounds loaded for free each turn put off the reload, and for ever if they keep up.
        drain = rounds - gun.action.whole("free_rounds")
        per_reload = (gun.choices["capacity"] - rounds) // drain + 1 if drain > 0 else None
        return AmmoUse(rounds, per_reload, attacks_before_overheating=heat.attacks_before_overheating(gun, rounds))

    def summary(self, sheet: Sheet[Weapon], notation: Notation) -> str:
        return block.summary(sheet.weapon, notation)

    def kind(self, sheet: Sheet[Weapon]) -> str:
        gun = sheet.weapon.gun
        if gun.melee:
            return "Melee weapons"
        if gun.automatic:
            return "Automatics"
        return "Handguns" if gun.size.flag("one_hand") else "Long guns"

    def describe(self, role: str, situation: Choices, notation: Notation) -> str:
        typed = self.situation.typed(Situation, situation)
        if role == SHOOTER:
            return f"Dexterity {typed['dexterity']} · Firearms {typed['firearms']} · Strength {typed['strength']}"
        parts = [f"Health {typed['health']}", f"armour {typed['armour']}" if typed["armour"] else "no armour"]
        if typed["defence"]:
            parts.append(f"Defence {typed['defence']}")
        return " · ".join(parts)

    def _firing(self, sheet: Sheet[Weapon], situation: Choices) -> Firing:
        built = sheet.weapon
        typed = self.situation.typed(Situation, situation)
        mode = typed["mode"] or "single"
        if mode in built.attacks:
            return Firing(built, built.attacks[mode], typed)
        reason = f"This weapon has no {self.catalogue.modes[mode].name} mode."
        return Firing(built, built.attacks["single"]._replace(reason=reason, open_to_others=False), typed)

    def _odds(self, firing: Firing, distance: Number) -> Odds:
        odds = firing.odds(distance)
        return self.no_shot(odds)._replace(for_others=firing.for_others(distance)) if isinstance(odds, str) else odds
