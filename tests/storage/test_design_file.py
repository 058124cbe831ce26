import json
from base64 import b64encode
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from product import Design, InvalidInput, decode_design, encode_design, load_design

from designer.storage.design_file import read_design

CARBINE = {
    "format": 1,
    "system": "semiautomagic",
    "name": "Carbine",
    "choices": {"calibre": "5.56", "mods": ["semi", "auto-1", "compact"], "feed": "box", "capacity": 30},
}


def with_choices(**choices):
    return json.dumps({**CARBINE, "choices": choices}).encode()


def test_only_format_system_and_name_are_needed(games):
    design = decode_design(b'{"format": 1, "system": "semiautomagic", "name": "Plain"}', games)
    assert (design.choices["calibre"], design.choices["capacity"], design.tags, design.notes) == ("9mm", 1, (), "")


def test_a_file_holds_choices_and_no_results(games):
    saved = json.loads(encode_design(read_design(CARBINE, games)))
    assert saved.keys() == {"format", "system", "name", "tags", "notes", "choices"}
    assert saved["choices"].keys() == games["semiautomagic"].form.fields.keys()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_case_spaces_and_line_ends_change_nothing(games, encoding):
    untidy = {
        " Format": 1.0,
        "SYSTEM": " SemiAutomagic ",
        "Name ": " Carbine ",
        "Choices": {
            "Calibre": " 5.56",
            "MODS": ["Semi ", "AUTO-1", "compact", "semi"],
            "feed": "Box",
            "capacity": 30.0,
        },
    }
    data = json.dumps(untidy, indent=1).replace("\n", "\r\n").encode(encoding)
    assert decode_design(data, games) == read_design(CARBINE, games)


def test_a_tenth_is_exactly_a_tenth(games):
    design = decode_design(with_choices(attachments=[{"name": "Lamp", "mass": 0.1, "cost": 5}]), games)
    assert design.choices["attachments"][0]["mass"] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", ["is empty"]),
        (b" \r\n", ["is empty"]),
        (json.dumps(CARBINE).encode()[:-9], ["cut off"]),
        (json.dumps(CARBINE).encode()[:30], ["cut off"]),
        (b'{"format": 1,, }', ["not valid JSON", "line 1"]),
        (b'{"format": 1, }', ["comma"]),
        (b'// mine\n{"format": 1}', ["no comments"]),
        (b'{"name": "\xe9"}', ["UTF-8"]),
        (b"[1]", ["expected a table"]),
        (b"[" * 100_000, ["nested too deeply"]),
        (b'{"format": ' + b"9" * 5000 + b"}", ["too many digits"]),
        (b'{"format": 4, "wholly": "new"}', ["format", "newer version"]),
        (b'{"format": 0}', ["format", "from 1 up"]),
        (b'{"system": "exalted", "name": "A"}', ["format", "missing"]),
        (b'{"format": 1, "system": "exalted", "name": " "}', ["name", "blank"]),
        (b'{"format": 1, "system": "exaltd", "name": "A"}', ["system", '"exalted"']),
        (b'{"format": 1, "system": "exalted", "name": "A", "name": "B"}', ["name", "twice"]),
        (b'{"format": 1, "system": "exalted", "name": "A", "Name": "B"}', ["name", "twice"]),
        (b'{"format": 1, "system": "exalted", "name": "A", "note": ""}', ["note", '"notes"']),
        (with_choices(caliber="9mm"), ["choices.caliber", '"calibre"']),
        (with_choices(capacity="30"), ["choices.capacity", "expected a number"]),
        (with_choices(capacity=True), ["choices.capacity", "expected a number"]),
        (with_choices(capacity=2.5), ["choices.capacity", "whole"]),
        (with_choices(capacity=10_001), ["choices.capacity", "1 to 10,000"]),
        (with_choices(capacity=float("nan")), ["choices.capacity", "limits"]),
        (with_choices(mods="semi"), ["choices.mods", "list"]),
        (with_choices(mods=["semi"] * 201), ["choices.mods", "limit"]),
        (with_choices(attachments=[{"mass": -1}]), ["choices.attachments.1.mass"]),
        (with_choices(underslung={"underslung": {}}), ["choices.underslung.underslung", "one level"]),
        (b" " * (1024 * 1024 + 1), ["1 MiB"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_an_unusable_file_is_named_with_its_cause(games, tmp_path, data, words):
    path = tmp_path / "Broken.weapon"
    path.write_bytes(data)
    with pytest.raises(InvalidInput) as raised:
        load_design(path, games)
    (line,) = str(raised.value).splitlines()
    assert [word for word in ["Broken.weapon", *words] if word not in line] == []


def test_an_unknown_part_is_kept_even_through_the_mend_of_another_problem(games):
    design = decode_design(with_choices(mods=["long-scope"], ammo=["flechette"]), games)
    game = games["semiautomagic"]
    missing, needs_smoothbore = game.sheet(design.choices).violations
    assert "long-scope" in missing.message
    mended = design.choosing(needs_smoothbore.fixes[0].changes)
    assert set(decode_design(encode_design(mended), games).choices["mods"]) == {"smoothbore", "long-scope"}


ANY_TEXT = st.text(st.characters(), max_size=40) | st.just("\ud83d half a pair")


@given(ANY_TEXT, ANY_TEXT)
def test_any_unicode_survives(games, name, notes):
    design = Design("exalted", f"<{name}>", games["exalted"].form.defaults, (f"[{name}]",), notes)
    assert decode_design(encode_design(design), games) == design


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["mods", "name", "x"]), inner),
    max_leaves=6,
)


@given(st.sampled_from([*CARBINE, "tags", "notes", "converted", "rules"]), JSON)
def test_any_value_under_any_key_is_read_or_refused(games, key, value):
    try:
        design = read_design({**CARBINE, key: value}, games)
    except InvalidInput as invalid:
        assert key in str(invalid)
    else:
        assert decode_design(encode_design(design), games) == design


PNG = b"\x89PNG\r\n\x1a\n"


def test_an_id_a_description_and_a_picture_are_kept(games):
    design = read_design(CARBINE, games)._replace(
        id="x" * 64, description=" Notched.\n", picture=PNG + bytes(range(256))
    )
    assert decode_design(encode_design(design), games) == design


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("id", "x" * 65, "limit is 64"),
        ("picture", "not base 64 é", "PNG or JPEG"),
        ("picture", b64encode(b"<svg/>").decode(), "PNG or JPEG"),
        ("picture", b64encode(PNG + bytes(256 * 1024)).decode(), "256 KiB"),
    ],
    ids=range(4),
)
def test_an_id_or_picture_past_its_limits_is_refused(games, key, value, words):
    with pytest.raises(InvalidInput, match=f"{key}: .*{words}"):
        read_design({**CARBINE, key: value}, games)
