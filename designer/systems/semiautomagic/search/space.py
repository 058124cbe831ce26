"""The guns that the finder may choose among."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from designer.core.fields import Choices
from designer.core.loads import AMMO, LOAD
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
from designer.systems.semiautomagic.search.components import Components, ammo_component_id, choices_of
from designer.systems.semiautomagic.search.formulas import Formulas
from designer.systems.semiautomagic.search.stand_ins import AGGREGATES

_CHOSEN = ("calibre", "mods", AMMO)


class SemiautomagicSearch(Search):
    """Varies the calibre and the modifications, and on request the usual load."""

    cost_key = "cost"
    running_cost_key = "ammo_cost"
    default_goal = "range_increment"
    default_requirements = (
        "cost",
        "effort",
        "mass_loaded",
        "recoil",
        "range_increment",
        "damage_average",
        "hit@",
        "down@",
    )
    keep_keys = ("calibre",)
    unranked = ("damage_type", "jamming")

    def __init__(self, game: Semiautomagic) -> None:
        super().__init__(game)
        self._game = game
        self._formulas: Formulas | None = None
        mods, ammo = game.form.fields["mods"], game.form.fields[AMMO]
        assert isinstance(mods, Toggles) and isinstance(ammo, Toggles)
        self.parts = mods.options
        types = [option._replace(id=ammo_component_id(game.catalogue, option.id)) for option in ammo.options]
        self.extra_parts = {AMMO: types}

    def space(
        self, choices: Choices, situation: Choices, keep: Collection[str], asked: Sequence[Quantity]
    ) -> SearchSpace:
        catalogue, start = self._game.catalogue, choices["calibre"]
        varies_ammo = AMMO not in keep
        bare = self._game.sheet(_without_varied(choices, keep), {**situation, LOAD: ""} if varies_ammo else situation)
        # One answer takes many searches of the same design, which can share what is already worked out.
        if self._formulas is None or not self._formulas.are_for(bare):
            if self._formulas:
                self._formulas.forget()
            self._formulas = Formulas(self._game, bare)
        classifiers = [Classifier(ACTION_EFFECTS, partial(self._formulas.classify_action, asked))]
        if choices["underslung"]:
            classifiers.append(Classifier(("mount",), lambda totals: totals.get("mount")))
        calibres = sorted(catalogue.calibres.values(), key=lambda row: row.id != start)
        gun = bare.weapon.gun
        fixed_loads = [load.ammo for load in bare.loads if load.key or not varies_ammo]
        components = Components(catalogue, None if varies_ammo else gun.choices["ammo"], fixed_loads)
        return SearchSpace(
            [Base(row.id, row.name) for row in calibres if "calibre" not in keep or row.id == start],
            components.with_attachments(gun.attachments),
            self._formulas.formula,
            partial(choices_of, catalogue, varies_ammo),
            AGGREGATES,
            classifiers,
        )

    def summary(self, choices: Choices, keep: Collection[str], notation: Notation) -> str:
        calibre, mods, ammo = (self.game.form.fields[key].show(choices[key], notation) for key in _CHOSEN)
        gun = f"{calibre}, {mods}" if mods else calibre
        return f"{gun}; {ammo} rounds" if ammo and AMMO not in keep else gun

    def can_fire(self, sheet: Sheet) -> bool:
        mode = self.game.mode_fired(sheet)
        return mode is not None and as_number(mode.values["rounds"].value) <= as_number(sheet.stats["capacity"].value)

    def fixed_errors(self, choices: Choices, keep: Collection[str]) -> Sequence[RuleViolation]:
        bare = self.game.sheet({**_without_varied(choices, keep), "calibre": self.game.form.defaults["calibre"]})
        varied = _without_varied({}, keep).keys()
        errors = [each for each in bare.violations if each.severity == "error"]
        return [each for each in errors if all(varied.isdisjoint(fix.changes) for fix in each.fixes)]

    def locked_parts(self, choices: Choices) -> Mapping[str, LockedPart]:
        return fixed_choices.locked_parts(self._game.catalogue, self._usable(choices))

    def relaxations(self, choices: Choices, situation: Choices, keep: Collection[str]) -> Sequence[Relaxation]:
        typed = self.game.situation.typed(Situation, situation)
        usable = self._usable(choices if AMMO in keep else {**choices, AMMO: ()})
        return [*fixed_choices.relaxations(self._game, usable, typed), *fixed_choices.load_removals(self._game, usable)]

    def _usable(self, choices: Choices) -> WeaponChoices:
        known, _ = self.game.form.usable(choices)
        return self.game.form.typed(WeaponChoices, known)


def _without_varied(choices: Choices, keep: Collection[str]) -> Choices:
    return {**choices, "mods": ()} if AMMO in keep else {**choices, "mods": (), AMMO: ()}
