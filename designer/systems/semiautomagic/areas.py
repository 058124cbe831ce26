"""Blasts, lines of fire and scatter, whose sizes all come from the weapon's scale."""

from designer.core.derived import Derived, Standing, Term, Working, chosen
from designer.core.numbers import Number, power
from designer.core.slopes import Slopes, unordered
from designer.systems.semiautomagic.parts import Gun

_ONLY_THE_LINE = "The text calls it a flamethrower, and gives it no other reach."


def weapon_scale(gun: Gun) -> Derived[int]:
    return Derived.start(gun.calibre.whole_term("scale", "Weapon scale"))


def square_size(scale: Derived[int]) -> Derived[Number]:
    """The metres across one square of this scale."""
    metres = power(2, scale.value)
    because = (Working("Scale", scale, ""),)
    return Derived.start(Term(metres, "1 m at scale 0, doubling with each scale", because=because))


def _area_scale(gun: Gun, shape: str) -> Derived[int]:
    return weapon_scale(gun).plus(gun.catalogue.damage.whole_term(f"{shape}_scale"))


def ammunition_areas(gun: Gun) -> dict[str, Derived]:
    areas: dict[str, Derived] = {}
    for shape in gun.effects("area"):
        scale = _area_scale(gun, shape.amount)
        areas[f"{shape.amount}_scale"] = scale
        areas[f"{shape.amount}_area"] = square_size(scale)
    return areas


def line_limit(gun: Gun) -> Term[Number] | None:
    """How far rounds that make a line of fire reach, or None for any other round."""
    if not gun.has_word("area", "line"):
        return None
    length = square_size(_area_scale(gun, "line")).as_term("The line of fire", "m")
    return length._replace(standing=Standing.RULING, note=_ONLY_THE_LINE)


def scatter_square(gun: Gun, shooter_scale: int) -> Derived:
    """The square that a missed area attack scatters by: the weapon's or the shooter's, whichever is larger."""
    return square_size(weapon_scale(gun).at_least(chosen(shooter_scale, "Shooter's scale")))


def slopes() -> dict[str, Slopes]:
    """Which effects of modifications move each figure above, for the finder."""
    return {
        "scatter": unordered("auto_level", "blast", "line"),
        **dict.fromkeys(("blast_scale", "blast_area"), unordered("blast")),
        **dict.fromkeys(("line_scale", "line_area"), unordered("line")),
    }
