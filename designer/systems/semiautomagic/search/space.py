"""The guns that the finder may choose among."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from designer.core.fields import Choices
from designer.core.notation import Notation
from designer.core.numbers import as_number
from designer.core.options import Toggles
from designer.core.search import Base, Classifier, LockedPart, Quantity, Relaxation, Search, SearchSpace
from designer.core.sheet import Sheet
from designer.core.violations import RuleViolation
from designer.systems.semiautomagic.choices import Situation, WeaponChoices
from designer.systems.semiautomagic.game import Semiautomagic
from designer.systems.semiautomagic.modes import ACTION_EFFECTS
from designer.systems.semiautomagic.search import fixed_choices
from designer.systems.semiautomagic.search.components import AGGREGATES, components
from designer.systems.semiautomagic.search.formulas import Formulas


class SemiautomagicSearch(Search):
    """Varies the calibre and the modifications."""

    cost_key = "cost"
    default_goal = "range_increment"
    default_requirements = ("cost", "effort", "mass_loaded", "recoil", "range_increment", "damage_bonus", "hit@")
    keep_keys = ("calibre",)
    unranked = ("damage_type", "jamming")

    def __init__(self, game: Semiautomagic) -> None:
        super().__init__(game)
        self._game = game
        self._formulas: Formulas | None = None
        mods = game.form.fields["mods"]
        assert isinstance(mods, Toggles)
        self.parts = mods.options

    def space(
        self, choices: Choices, situation: Choices, keep: Collection[str], asked: Sequence[Quantity]
    ) -> SearchSpace:
        catalogue, start = self._game.catalogue, choices["calibre"]
        bare = self._game.sheet({**choices, "mods": ()}, situation)
        # One answer takes many searches of the same design, which can share what is already worked out.
        if self._formulas is None or not self._formulas.are_for(bare):
            self._formulas = Formulas(self._game, bare)
        classifiers = [Classifier(ACTION_EFFECTS, partial(self._formulas.classify_action, asked))]
        if choices["underslung"]:
            classifiers.append(Classifier(("mount",), lambda totals: totals.get("mount")))
        calibres = sorted(catalogue.calibres.values(), key=lambda row: row.id != start)
        return SearchSpace(
            [Base(row.id, row.name) for row in calibres if "calibre" not in keep or row.id == start],
            components(catalogue, set(bare.weapon.gun.choices["ammo"])),
            self._formulas.formula,
            lambda calibre, mods: {"calibre": calibre, "mods": tuple(mod.id for mod in mods)},
            AGGREGATES,
            classifiers,
        )

    def summary(self, choices: Choices, notation: Notation) -> str:
        shown = (self.game.form.fields[key].show(choices[key], notation) for key in ("calibre", "mods"))
        return ", ".join(filter(None, shown))

    def can_fire(self, sheet: Sheet) -> bool:
        mode = self.game.mode_fired(sheet)
        return mode is not None and as_number(mode.values["rounds"].value) <= as_number(sheet.stats["capacity"].value)

    def fixed_errors(self, choices: Choices) -> Sequence[RuleViolation]:
        bare = self.game.sheet({**choices, "calibre": self.game.form.defaults["calibre"], "mods": ()})
        errors = [each for each in bare.violations if each.severity == "error"]
        return [each for each in errors if all("mods" not in fix.changes for fix in each.fixes)]

    def locked_parts(self, choices: Choices) -> Mapping[str, LockedPart]:
        return fixed_choices.locked_parts(self._game.catalogue, self._usable(choices))

    def relaxations(self, choices: Choices, situation: Choices) -> Sequence[Relaxation]:
        typed = self.game.situation.typed(Situation, situation)
        return list(fixed_choices.relaxations(self._game, self._usable(choices), typed))

    def _usable(self, choices: Choices) -> WeaponChoices:
        known, _ = self.game.form.usable(choices)
        return self.game.form.typed(WeaponChoices, known)
