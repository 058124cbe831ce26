"""What the search leaves alone in a design: the parts that this ties down, and how it could give way."""

import math
from collections.abc import Iterator
from functools import partial

from designer.core.fields import Choices
from designer.core.loads import LOADS, Load
from designer.core.numbers import as_number, ratio
from designer.core.search import LockedPart, Relaxation
from designer.systems.semiautomagic.attachments import attachment_kind, carriers
from designer.systems.semiautomagic.choices import Situation, WeaponChoices
from designer.systems.semiautomagic.game import Semiautomagic
from designer.systems.semiautomagic.modes import Rate, fire_modes, rate
from designer.systems.semiautomagic.parts import Catalogue, Gun
from designer.systems.semiautomagic.tables import MOST_ROUNDS


def locked_parts(catalogue: Catalogue, choices: WeaponChoices) -> dict[str, LockedPart]:
    carried = "the underslung weapon" if choices["underslung"] else "an attachment"
    gun = Gun(catalogue, choices)
    locked = dict.fromkeys(carriers(gun), LockedPart(True, f"stays, as it carries {carried}"))
    for part in gun.attachments:
        if len(part.needs) == 1 and part.needs[0] in catalogue.mods.keys() - catalogue.ammo.keys():
            locked[part.needs[0]] = LockedPart(True, f"stays, as it carries the {part.name.lower()}")
        for id in catalogue.mods.keys() & part.excludes:
            locked.setdefault(id, LockedPart(False, f"is left off, as it cannot go with the {part.name.lower()}"))
    typed_names = [each["name"] for each in choices["attachments"] if not each["kind"]]
    if "suppressor" in map(attachment_kind, typed_names) and "muzzle-brake" in catalogue.mods:
        locked["muzzle-brake"] = LockedPart(False, "is left off, as it cannot go with the suppressor")
    return locked


def relaxations(game: Semiautomagic, choices: WeaponChoices, situation: Situation) -> Iterator[Relaxation]:
    yield from _larger_magazines(game, choices, situation)
    for id in choices["ammo"]:
        name = game.catalogue.ammo[id].name
        cause = f"The {name} ammunition is in the way."
        yield Relaxation(f"ammo {id}", cause, f"Remove {name}", partial(_without_ammo, game, id))
    if choices["attachments"]:
        cause = "The attachments are in the way."
        yield Relaxation("attachments", cause, "Remove the attachments", lambda _: {"attachments": ()})
    if choices["underslung"]:
        cause = "The underslung weapon is in the way."
        yield Relaxation("underslung", cause, "Remove the underslung weapon", lambda _: {"underslung": None})


def load_removals(game: Semiautomagic, choices: Choices) -> Iterator[Relaxation]:
    for load in game.sheet(choices).loads[1:]:
        cause = f"The {load.name} load is in the way."
        yield Relaxation(f"load {load.key}", cause, f"Remove the {load.name} load", partial(_without_load, game, load))


def _without_load(game: Semiautomagic, removed: Load, choices: Choices) -> Choices:
    """It is found by its ammunition, since a name that was left blank can change as other loads go."""
    assert game.loads_field
    records = list(game.loads_field.of(choices))
    ammo = [load.ammo for load in game.sheet(choices).loads[1:]]
    if removed.ammo in ammo:
        del records[ammo.index(removed.ammo)]
    return {LOADS: tuple(records)}


def _larger_magazines(game: Semiautomagic, choices: WeaponChoices, situation: Situation) -> Iterator[Relaxation]:
    """One for each mode that might be fired, in the present feed if that can hold enough."""
    catalogue, capacity = game.catalogue, choices["capacity"]
    modes = [situation["mode"]] if situation["mode"] else _first_modes(catalogue, choices, situation)
    by_rounds: dict[int, Rate] = {}
    for mode in modes:
        fired = rate(catalogue, mode)
        in_each_gun = math.ceil(ratio(as_number(fired.figures["rounds"].value), choices["linked"]))
        by_rounds.setdefault(in_each_gun, fired)
    present = catalogue.feeds[choices["feed"]]
    feeds = [present, *catalogue.feeds.values()]
    for rounds, fired in sorted(by_rounds.items()):
        feed = next((each for each in feeds if rounds <= (each.row.whole("most_rounds") or MOST_ROUNDS)), None)
        if feed and rounds > capacity:
            need = f"{fired.name} needs {rounds:,} rounds in each gun"
            cause = f"The magazine is in the way: {need}, and it holds {capacity:,}."
            label = f"Hold {rounds:,} rounds" if feed is present else f"Hold {rounds:,} rounds with {feed.name} feed"
            yield Relaxation("capacity", cause, label, partial(_holding, game, feed.id, rounds))


def _first_modes(catalogue: Catalogue, choices: WeaponChoices, situation: Situation) -> Iterator[str]:
    for id in catalogue.mods:
        modified: WeaponChoices = {**choices, "mods": (id,)}
        yield next(iter(fire_modes(Gun(catalogue, modified), situation)))


def _holding(game: Semiautomagic, feed: str, rounds: int, choices: Choices) -> Choices:
    capacity = game.form.typed(WeaponChoices, choices)["capacity"]
    return {"feed": feed, "capacity": rounds} if rounds > capacity else {}


def _without_ammo(game: Semiautomagic, removed: str, choices: Choices) -> Choices:
    loaded = game.form.typed(WeaponChoices, choices)["ammo"]
    return {"ammo": tuple(id for id in loaded if id != removed)}
