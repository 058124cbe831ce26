import random

import icepool
import pytest

ATTACK_DIE = icepool.Die([0] * 6 + [1] * 3 + [2])
DAMAGE_DIE = icepool.Die([0] * 6 + [1] * 4)
COVER = {"none": 0, "decent": 1, "good": 2, "full": 4}


@pytest.mark.parametrize("seed", range(40))
def test_down_agrees_with_icepool(games, seed):
    rng = random.Random(seed)
    splash, area = seed % 3 == 0, rng.randint(1, 3)
    accuracy, damage, soak = rng.choice([0, 2, 5, 24]), rng.randint(0, 8), rng.randint(0, 14)
    cover, dodge, health, attacks = (
        rng.choice(list(COVER)),
        rng.choice([0, 2, 6]),
        rng.randint(1, 12),
        rng.randint(1, 4),
    )

    def successes_left(rolled, dodged):
        if splash:
            return rolled if dodged < area and cover != "full" else 0
        return max(rolled - COVER[cover] - dodged, 0)

    left = icepool.map(successes_left, (6 + accuracy) @ ATTACK_DIE, dodge @ ATTACK_DIE)
    dice = left.map(lambda count: count and max(3 + damage + count - soak, 1))
    levels = (dice @ DAMAGE_DIE).clip(max_outcome=health)

    game = games["exalted"]
    choices = {"accuracy": accuracy, "damage": damage} | ({"class": "launch", "area": area} if splash else {})
    sheet = game.sheet(choices, {"cover": cover, "soak": soak, "dodge": dodge, "health": health, "attacks": attacks})
    assert game.odds(sheet, sheet.situation, 0).values["down"] == (attacks @ levels).probability(">=", health)
