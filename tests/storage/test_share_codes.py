import base64
import random
import struct
import textwrap
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from product import Design, InvalidInput, read_codes
from random_designs import random_design

from designer.core.design import Conversion
from designer.storage.share_codes import share_code
from designer.systems import NAMES

MAIN = "semiautomagic"
CARBINE = {"calibre": "5.56", "mods": ["semi", "auto-1", "compact"], "feed": "box", "capacity": 30}


def packed_code(data):
    packed = zlib.compress(data, wbits=-15)
    return "WPN1-" + base64.b32encode(struct.pack(">HI", len(packed), zlib.crc32(packed)) + packed).decode().rstrip("=")


def carbine(games):
    return Design(MAIN, "Carbine", games[MAIN].form.read(CARBINE), rules={})


@given(st.sampled_from(list(NAMES)), st.integers(0, 9999), st.text(), st.text(), st.integers(1, 90))
def test_any_design_survives_wrapping_quoting_and_chat(games, system, seed, name, notes, width):
    design = random_design(games[system], random.Random(seed), extreme=seed % 2)
    design = design._replace(name=f"<{name[:100]}\x00\ud83d>", notes=notes, rules={})
    design = design._replace(converted=Conversion(MAIN, "Old", ("A line.",)) if seed % 3 else None)
    code = share_code(design)
    assert code.replace("-", "", 1).isalnum()
    wrapped = "\r\n> ".join(textwrap.wrap(code, width))
    assert read_codes(f"Try WD-40 on `{wrapped}` and {code.lower()} too{code}Thanks", games) == [design] * 3


def test_a_code_of_version_1_is_read_for_ever(games):
    (design,) = read_codes("WPN1-AASEYTZ2WIR4SZ6ORFCUTQDYEDEYHUF2AXVEG6BRQZPFOIF4B2U2AEF6A2KQUVHXGYAA", games)
    assert (design.name, design.choices) == ("Carbine", games[MAIN].form.read(CARBINE))
    assert len(share_code(design)) < 100


def test_no_slip_of_one_letter_gives_another_weapon(games):
    design = carbine(games)
    code = share_code(design)
    for place in range(len(code)):
        other = "B" if code[place] == "A" else "A"
        for damaged in (code[:place], code[:place] + other + code[place + 1 :], code[:place] + code[place + 1 :]):
            with pytest.raises(InvalidInput, match=r"damaged|no share code"):
                read_codes(damaged, games)


@given(st.text("WPN1-ABC27 é\n=") | st.binary().map(packed_code) | st.text().map("WPN1-AAAAAAAA".__add__))
def test_rubbish_is_refused_cleanly(games, text):
    with pytest.raises(InvalidInput):
        read_codes(text, games)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no share code"),
        ("WPN2-AAAAAAAAAAAA", "newer version"),
        (packed_code(b'{"format": 4}'), "newer version"),
        (packed_code(b" " * 20_000_000), "more than the limit"),
        (packed_code(b'{"format": 1, "system": "exalted", "name": "a"}' + b" " * 900_000) * 3, "code 3 of 3 unpacks"),
        (packed_code(b'{"format": 1, "system": "exalted", "name": "a", "rules": {"x": {}}}'), "rules.x"),
        ("x" * 1_000_001, "longer than the limit"),
        ("WPN1-AAAAAAAA " * 1001, "limit is 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(games, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_codes(text, games)


def test_a_design_too_large_for_a_code_is_refused_when_written(games):
    rng = random.Random(1)
    notes = "".join(chr(rng.randrange(0x4E00, 0x9000)) for _ in range(50_000))
    with pytest.raises(InvalidInput, match="send a file"):
        share_code(carbine(games)._replace(notes=notes))
