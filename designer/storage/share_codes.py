"""Share codes: a design, or a loadout with its weapons, as one word that survives chat."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from struct import Struct

from designer.core.design import Design
from designer.core.errors import InvalidInput, quoted
from designer.storage.design_file import GAME, design_data, read_design
from designer.storage.documents import Shareable
from designer.storage.files import LARGEST_COLLECTION, LARGEST_FILE
from designer.storage.game_file import GameFile, carried_game
from designer.storage.games import Games
from designer.storage.json_file import decode_json
from designer.storage.loadout_file import loadout_data, read_loadout

LONGEST_PASTE = 1_000_000
MOST_CODES = 1000

_VERSION = 1
_START = re.compile(r"WPN([0-9]{1,4})-(?=[A-Z2-7]{8})", re.IGNORECASE | re.ASCII)
# What chat and mail programs put into a long word as they wrap or quote it.
_WRAPPING = re.compile(r"[\s>\u00ad\u200b-\u200d\u2060\ufeff]+")
_HEADER = Struct(">HI")  # The length of the packed design, and its CRC-32.
_MOST_PACKED = 0xFFFF
_RAW_DEFLATE = -15
# Part of version 1: to change one byte of it is to make every code already sent unreadable. A code spells out every
# choice, so that a later change of defaults cannot alter it, and this text is what keeps it short.
_DICTIONARY = (
    b'"converted":{"system":"semiautomagic","name":"","account":["]},"rules":{"rulings":{"calibres":{"mods":{"cost_per'
    b'cent":"cost_flat":"mass_percent":"mass_flat":"range_percent":"hollow-point","tracer","nonlethal","suppression-"a'
    b'ccurate","reliable","scope","bipod","revolver" machine gun","sniper rifle","shotgun","pistol","military","cylind'
    b'er","box","12ga","7.62","5.56","ap-1","expanding-1","magnum","subsonic","blast-"semi","burst","auto-1","compact"'
    b',"oversized","lightweight-1","accurized-1","muzzle-brake","smoothbore","accessory-rail"{"format":1,"system":"sma'
    b'll-arms","name":"","tags":[],"notes":"","choices":{"class":"rifle","effective_range":2,"fire":"semi","rarity":0,'
    b'"complexity":0},"rules":{}}{"format":1,"system":"exalted","name":"","tags":[],"notes":"","choices":{"class":"sem'
    b'i","accuracy":2,"damage":3,"rate":2,"range":100,"area":0,"customised_from":null},"rules":{}}{"format":1,"system"'
    b':"msf-high","name":"","tags":[],"notes":"","choices":{"kind":"gun","tech":"modern","damage":"2d6+2dAcc","range":'
    b'30,"burst":1,"capacity":12,"self_loading":false,"costly_ammo":false,"area":0,"explodes":false,"returns":false,"h'
    b'ands":1,"two_handed":false,"speed":0,"cost":250,"weight":1,"size":1,"skills":[],"stances":[],"ammo":[]},"rules":'
    b'{}}{"format":1,"system":"darkness","name":"","tags":[],"notes":"","choices":{"action":"semi","bonus":2,"damage":'
    b'1,"armour_piercing":1,"damage_type":"lethal","again":10,"range_short":50,"range_medium":100,"range_long":200,"st'
    b'rength_short":2,"strength_medium":2,"strength_long":3,"ammunition":"9mm","capacity":20,"magazine_weight":0.75,"o'
    b'verheating":null,"size":"2/L","durability":3,"weight":6,"initiative":0,"traits":[],"extra":""},"rules":{}}{"form'
    b'at":1,"system":"semiautomagic","name":"","tags":[],"notes":"","choices":{"calibre":"9mm","mods":[],"feed":"inter'
    b'nal","capacity":1,"linked":1,"ammo":[],"form":"auto","attachments":[],"underslung":null},"rules":{}}'
)


def share_code(source: Shareable) -> str:
    """Packs everything but pictures in base 32, which has no case and no mark that chat takes for emphasis."""
    text = json.dumps(_code_data(source), ensure_ascii=False, separators=(",", ":"))
    data = text.encode(errors="backslashreplace")
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    packed = packer.compress(data) + packer.flush()
    if len(packed) > _MOST_PACKED or len(data) > LARGEST_FILE:
        raise InvalidInput.because("is too large for a share code; send a file", source=quoted(source.name))
    return _encoded(packed)


def _code_data(source: Shareable) -> dict[str, object]:
    if isinstance(source, GameFile):
        return {GAME.key: source.public_text}
    if isinstance(source, Design):
        return design_data(source._replace(picture=b""))
    designs = tuple(design._replace(picture=b"") for design in source.designs)
    return loadout_data(source._replace(designs=designs), packed=True)


def _decoded(data: bytes, games: Games) -> Shareable:
    raw = decode_json(data)
    if isinstance(raw, dict) and [*raw] == [GAME.key]:
        return carried_game(GAME.read(raw[GAME.key]))
    return read_loadout(raw, games) if isinstance(raw, dict) and "designs" in raw else read_design(raw, games)


def _encoded(packed: bytes) -> str:
    body = b32encode(_HEADER.pack(len(packed), zlib.crc32(packed)) + packed)
    return f"WPN{_VERSION}-{body.decode().rstrip('=')}"


def read_codes(text: str, games: Games, pasted: bool = True) -> list[Shareable]:
    """Reads every code in a text, whatever surrounds them. Raises `InvalidInput` for none or a bad one.

    A text that was not `pasted` is a file, which may be an export of any number of weapons.
    """
    if pasted and len(text) > LONGEST_PASTE:
        raise InvalidInput.because(f"The text is longer than the limit of {LONGEST_PASTE:,} characters.")
    text = _WRAPPING.sub("", text)
    starts = list(_START.finditer(text))
    if not starts:
        raise InvalidInput.because(f"The text holds no share code. One is a long word that begins WPN{_VERSION}-.")
    if pasted and len(starts) > MOST_CODES:
        raise InvalidInput.because(f"The text holds {len(starts):,} share codes; the limit is {MOST_CODES:,}.")
    designs, room = [], 2 * LARGEST_FILE if pasted else LARGEST_COLLECTION
    for place, start in enumerate(starts, start=1):
        source = f"Share code {place} of {len(starts)}" if len(starts) > 1 else "The share code"
        if int(start[1]) > _VERSION:
            raise InvalidInput.because(f"{source} is from a newer version of Weapon Designer.")
        try:
            data = _unpacked(text, start, min(room, LARGEST_FILE))
        except InvalidInput as invalid:
            raise InvalidInput.because(f"{source} {invalid}.") from None
        room -= len(data)
        try:
            designs.append(_decoded(data, games))
        except InvalidInput as invalid:
            raise invalid.found_in(source) from None
    return designs


def _unpacked(text: str, start: re.Match[str], room: int) -> bytes:
    def first_bytes(size: int) -> bytes:
        letters = text[start.end() : start.end() + (size * 8 + 4) // 5]
        return b32decode(letters + "A" * (-len(letters) % 8), casefold=True)[:size]

    damaged = InvalidInput.because("is damaged or cut short; ask for it to be sent again")
    unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=_DICTIONARY)
    try:
        length, _ = _HEADER.unpack(first_bytes(_HEADER.size).ljust(_HEADER.size))
        packed = first_bytes(_HEADER.size + length)[_HEADER.size :]
        intact = _encoded(packed)  # With the length and the checksum that these bytes ought to have.
        if text[start.start() : start.start() + len(intact)].upper() != intact:
            raise damaged
        data = unpacker.decompress(packed, room + 1)
    except ValueError, zlib.error:
        raise damaged from None
    if len(data) > room:
        raise InvalidInput.because("unpacks to more than the limit of 1 MiB a code and 2 MiB a paste")
    if not unpacker.eof:
        raise damaged
    return data
