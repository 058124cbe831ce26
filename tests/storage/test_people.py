import json

import pytest
from product import InvalidInput

from designer.storage.people import Person, decode_people

MEDIC = {"system": "semiautomagic", "role": "Shooter", "name": "Medic", "values": {"strength": 2}}


def file_of(person, **more):
    return json.dumps({"format": 1, "people": [person], **more}).encode("utf-8-sig")


def test_case_and_stray_spaces_change_nothing(games):
    untidy = {"System": " SEMIAUTOMAGIC", " role": "shooter ", "NAME": " Medic", "Values": {"Strength ": 2}}
    assert decode_people(file_of(untidy), games) == (Person(**MEDIC),)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (file_of({**MEDIC, "note": "Left-handed"}), ["people.1.note", "unknown key"]),
        (file_of(MEDIC, campaign="Tuesday"), ["campaign", "unknown key"]),
        (file_of({**MEDIC, "role": "shoter"}), ["people.1.role", '"Shooter"']),
        (file_of({**MEDIC, "system": "semiautomatic"}), ["people.1.system", '"semiautomagic"']),
        (file_of({**MEDIC, "name": " "}), ["people.1.name", "blank"]),
        (file_of({**MEDIC, "values": {"strenght": 2}}), ["people.1.values.strenght", '"strength"']),
        (b'{"format": 1, "people": {}}', ["people", "a list"]),
    ],
    ids=range(7),
)
def test_a_slip_is_refused_by_name_so_that_no_save_can_erase_it(games, data, words):
    with pytest.raises(InvalidInput) as raised:
        decode_people(data, games)
    assert [word for word in words if word not in str(raised.value)] == []
