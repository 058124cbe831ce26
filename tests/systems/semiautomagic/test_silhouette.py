import random

import pytest
from product import resource
from random_designs import random_choices

from designer.export.silhouette import frame

RIFLE = {"calibre": "5.56", "mods": "semi", "feed": "box", "capacity": 30}


@pytest.fixture
def parts(game, build):
    return lambda **choices: {piece.part for piece in game.silhouette(build(**RIFLE | choices))}


@pytest.mark.parametrize(
    ("choices", "part"),
    [
        ({"mods": "semi muzzle-brake"}, "brake"),
        ({"mods": "semi accessory-rail"}, "rail"),
        ({"mods": "semi bayonet-lug"}, "lug"),
        ({"mods": "semi shotgun"}, "choke"),
        ({"mods": "", "feed": "internal"}, "bolt-handle"),
        ({"feed": "linked"}, "belt"),
        ({"feed": "cylinder"}, "revolver-frame"),
        ({"feed": "muzzle"}, "flintlock"),
        ({"capacity": 100}, "drum"),
        ({"linked": 2}, "clamp"),
        ({"form": "pistol"}, "slide"),
        ({"underslung": {}}, "underslung-gun"),
        ({"underslung": {"ammo": ["low-powered"]}}, "underslung-launcher"),
        ({"attachments": [{"name": "4× Scope"}]}, "scope"),
        ({"attachments": [{"name": "Night eye", "kind": "red-dot"}]}, "reflex-sight"),
        ({"attachments": [{"name": "Scope", "kind": "suppressor"}]}, "suppressor"),
        ({"attachments": [{"name": "Lucky charm"}]}, "lamp"),
        ({"calibre": ".50BMG", "mods": "auto-1"}, "tripod"),
        ({"calibre": "30mm"}, "pedestal"),
        ({"calibre": "120mm", "mods": "smoothbore"}, "turret"),
        ({"calibre": "class-27", "form": "pistol"}, "rail-carriage"),
        ({"mods": "semi port", "house": {"mods": {"port": {"name": "Port", "slow_fire_recoil": 0.5}}}}, "brake"),
    ],
)
def test_a_choice_shows_in_the_picture(parts, choices, part):
    assert part in parts(**choices) - parts()


def test_the_barrel_follows_size_and_accuracy(game, build):
    mods = ["compact", "", "accurized-1", "oversized", "oversized accurized-3"]
    widths = [frame(game.silhouette(build(**RIFLE | {"mods": f"semi {mod}"}))).width for mod in mods]
    assert widths == sorted(set(widths))


def test_every_part_is_used_and_none_is_missing_or_mirrored(game):
    rng, used = random.Random(4), set()
    names = ("scope", "red dot", "silencer", "bayonet", "bipod", "grip", "lamp")
    for _ in range(4000):
        choices = random_choices(game, rng) | {"capacity": rng.choice([1, 6, 30, 200]), "linked": rng.choice([1, 1, 4])}
        choices["attachments"] = ({"name": rng.choice(names), "mass": 0, "cost": 0},)
        pieces = game.silhouette(game.sheet(choices))
        assert all(piece.stretch_x > 0 and piece.stretch_y > 0 for piece in pieces), choices
        used |= {f"{piece.part}.svg" for piece in pieces}
    assert used == {file.name for file in resource("silhouette").iterdir()}
