"""Each cell of the table of rolls is read as a player would read it, and must give the chance printed beside it."""

import random
import re
from functools import cache

import icepool
from product import load_game
from random_designs import random_choices, random_situation


@cache
def pool_reaches(count, needed, dice):
    """Rolling again is left out: only a success does it, and a game that has it needs just one."""
    faces = range(1, dice.sides + 1)
    die = icepool.Die([(face >= dice.success_at) + (face == dice.double_at) for face in faces])
    return (count @ die).probability(">=", needed)


@cache
def total_reaches(keep, count, sides, plus, needed, explodes):
    die = icepool.d(sides) + plus
    die = die.explode(depth=12) if explodes else die
    return {"Best": die.highest, "Worst": die.lowest, None: lambda count: count @ die}[keep](count).probability(
        ">=", needed
    )


def chance_as_read(roll):
    """Only how one die is read comes from the roll itself, as it does for a player from the game's rules."""
    text, dice = roll.text.replace("−", "-"), roll.dice.dice[0]._replace(number=1)
    if text.startswith("needs"):
        return 0
    if text == "chance die":
        return pool_reaches(1, 1, dice._replace(success_at=dice.sides))
    if found := re.fullmatch(r"(?:(\d+) of )?(\d+) (?:dice|die)", text):
        more = re.fullmatch(r"needs (\d+) successes", roll.extra)
        return pool_reaches(int(found[2]), int(more[1] if more else found[1] or 1), dice)
    pattern = r"(?:(Best|Worst) of )?(\d+)\(?d(\d+)([+-]\d+)?\)?, (\d+)\+"
    keep, count, sides, plus, needed = re.fullmatch(pattern, text).groups()
    return total_reaches(keep, int(count), int(sides), int(plus or 0), int(needed), dice.explode_at)


def test_the_text_of_a_roll_gives_its_chance(other_system):
    game, rng = load_game(other_system, {}), random.Random(other_system)
    cells = 0
    for _ in range(30):
        # A dodge is the target's own roll, and so is in no cell.
        situation = {**random_situation(game, rng), "dodge": 0}
        sheet = game.sheet(random_choices(game, rng), situation)
        for curve in game.curves(sheet):
            for _, _, odds in curve.bands:
                if odds.roll:
                    cells += 1
                    assert chance_as_read(odds.roll) == odds.values["hit"], odds.roll
    assert cells > 50
