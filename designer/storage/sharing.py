"""Handing a weapon to someone else: the house rules that go with it, and the code that carries both through chat."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Callable
from struct import Struct
from typing import Any

from designer.core.derived import Standing
from designer.core.design import Design
from designer.core.errors import InvalidInput, fold, quoted
from designer.core.game import Game
from designer.core.numbers import plain
from designer.core.rules import RULINGS, Change, Overlay, RuleBook
from designer.storage.bundled import rule_file
from designer.storage.design_file import decode_design, design_data
from designer.storage.files import LARGEST_FILE
from designer.storage.games import Games, load_game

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

_Rows = set[tuple[str, str]]


def shared(design: Design, game: Game, notes: bool = False) -> Design:
    """The design as it is sent: with the house rules that bear on it, and without the notes unless asked.

    A design still waiting for its sender's parts to be adopted is passed on with the rules that it came with.
    """
    waiting = design.rules and not all(row in game.rules.rows[table] for table, row in _picked(design, game))
    rules = design.rules if waiting else _carried(design, game)
    return design._replace(notes=design.notes if notes else "", rules=rules)


def house_ruled(design: Design, game: Game) -> list[str]:
    """The names of the parts and tables behind this weapon that have a figure changed by a house rule."""
    if not game.rules.overlay:
        return []
    bearing, names = _bearing(design, game), []
    for key, rows in game.rules.rows.items():
        for row in rows.values():
            if (key, row.id) in bearing and any(row.source(column).standing is Standing.HOUSE for column in row.values):
                names.append(row.name)
    return list(dict.fromkeys(names))


def rule_differences(design: Design, game: Game) -> list[Change]:
    """What agreeing to the sender's rules would change for this weapon: `before` is ours and `after` theirs."""
    if design.rules is None or not (design.rules or game.rules.overlay):
        return []
    agreed = _under(game, adopted_overlay(design, game))
    bearing = _bearing(design, agreed)
    return [
        change
        for change in game.rules.changes_to(agreed.rules)
        if (change.table.key, change.row_id) in bearing or change.row_id not in game.rules.rows[change.table.key]
    ]


def adopted_overlay(design: Design, game: Game) -> Overlay:
    """Our house rules with the sender's in place of those that bear on this weapon.

    A part that we added is never removed, since other weapons may use it. Raises `InvalidInput` only if the two sets
    of rules cannot be held together, as when a table would pass its limit of rows.
    """
    if design.rules is None:
        return game.rules.overlay
    sender = _under(game, design.rules)
    bearing, ours = _bearing(design, sender), game.rules.rows
    theirs = _cells(sender.rules, _with_linked(bearing, sender.rules, lambda table, row: row not in ours[table]))
    kept = {(table, row) for table in ours for row in ours[table]} - bearing
    rulings = _rulings(game.id, bearing)
    answers = {key: answer for key, answer in game.rules.overlay.get(RULINGS, {}).items() if key not in rulings}
    merged = _overlay(game.rules, _cells(game.rules, kept) | theirs, answers | _answers(sender.rules, rulings))
    return _under(game, merged).rules.overlay


def _under(game: Game, overlay: Overlay) -> Game:
    return load_game(game.id, plain(overlay))


def _carried(design: Design, game: Game) -> Overlay:
    book = game.rules
    if not book.overlay:
        return {}
    bearing, stock = _bearing(design, game), rule_file(game.id)
    rows = _with_linked(bearing, book, lambda table, row: row not in stock[table])
    return _overlay(book, _cells(book, rows), _answers(book, _rulings(game.id, bearing)))


def _picked(design: Design, game: Game) -> _Rows:
    return game.form.rows_used({**game.form.defaults, **design.choices})


def _bearing(design: Design, game: Game) -> _Rows:
    """The parts that the figures are worked from, and every row of the tables that are not lists of parts."""
    parts = game.form.part_tables()
    general = {(table, row) for table, rows in game.rules.rows.items() if table not in parts for row in rows}
    return general | game.form.rows_used(game.form.usable(design.choices)[0])


def _with_linked(rows: _Rows, book: RuleBook, lacking: Callable[[str, str], bool]) -> _Rows:
    """With the rows that these name and the other side lacks, without which the rules would not load there."""
    found, waiting = set(rows), list(rows)
    while waiting:
        table, row_id = waiting.pop()
        for column, targets in (book.tables[table].links or {}).items():
            named = set(map(fold, book.rows[table][row_id][column]))
            linked = {(key, row) for key in targets for row in book.rows[key] if fold(row) in named}
            more = {link for link in linked - found if lacking(*link)}
            found |= more
            waiting += more
    return found


def _rulings(system: str, bearing: _Rows) -> set[str]:
    """Those with an answer that sets a figure of these rows."""
    return {
        key
        for key, ruling in rule_file(system).get(RULINGS, {}).items()
        for option in ruling["options"].values()
        for table, part in option.get("set", {}).items()
        if any((table, row) in bearing for row in ("", *part))
    }


def _answers(book: RuleBook, rulings: set[str]) -> dict[str, str]:
    return {key: answer for key, answer in book.overlay.get(RULINGS, {}).items() if key in rulings}


def _cells(book: RuleBook, rows: _Rows) -> dict[tuple[str, str], Any]:
    """What the house rules say of these rows, in their own order."""
    return {
        (table, row): cells
        for table, part in book.overlay.items()
        if table != RULINGS
        for row, cells in ({"": part} if book.tables[table].single else part).items()
        if (table, row) in rows
    }


def _overlay(book: RuleBook, cells: dict[tuple[str, str], Any], answers: dict[str, str]) -> Overlay:
    overlay: dict[str, Any] = {RULINGS: answers} if answers else {}
    for (table, row), values in cells.items():
        overlay.setdefault(table, {}).update(values if book.tables[table].single else {row: values})
    return overlay


def share_code(design: Design) -> str:
    """Exactly this design; see `shared`. Base 32 has no mark that chat takes for emphasis, and no letter case."""
    text = json.dumps(design_data(design), ensure_ascii=False, separators=(",", ":"))
    data = text.encode(errors="backslashreplace")
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    packed = packer.compress(data) + packer.flush()
    if len(packed) > _MOST_PACKED or len(data) > LARGEST_FILE:
        raise InvalidInput.because("is too large for a share code; send a design file", source=quoted(design.name))
    return _spelt(packed)


def _spelt(packed: bytes) -> str:
    body = b32encode(_HEADER.pack(len(packed), zlib.crc32(packed)) + packed)
    return f"WPN{_VERSION}-{body.decode().rstrip('=')}"


def read_codes(text: str, games: Games) -> list[Design]:
    """The design of every code in a paste, whatever surrounds them. Raises `InvalidInput` for none or a bad one."""
    if len(text) > LONGEST_PASTE:
        raise InvalidInput.because(f"The text is longer than the limit of {LONGEST_PASTE:,} characters.")
    text = _WRAPPING.sub("", text)
    starts = list(_START.finditer(text))
    if not starts:
        raise InvalidInput.because(f"The text holds no share code. One is a long word that begins WPN{_VERSION}-.")
    if len(starts) > MOST_CODES:
        raise InvalidInput.because(f"The text holds {len(starts):,} share codes; the limit is {MOST_CODES:,}.")
    designs, room = [], 2 * LARGEST_FILE
    for place, start in enumerate(starts, start=1):
        try:
            if int(start[1]) > _VERSION:
                raise InvalidInput.because("is from a newer version of Weapon Designer")
            data = _unpacked(text, start, min(room, LARGEST_FILE))
            room -= len(data)
            designs.append(decode_design(data, games))
        except InvalidInput as invalid:
            source = f"Share code {place} of {len(starts)}" if len(starts) > 1 else "The share code"
            raise invalid.found_in(source) from None
    return designs


def _unpacked(text: str, start: re.Match[str], room: int) -> bytes:
    def leading(size: int) -> bytes:
        letters = text[start.end() : start.end() + (size * 8 + 4) // 5]
        return b32decode(letters + "A" * (-len(letters) % 8), casefold=True)[:size]

    damaged = InvalidInput.because("is damaged or cut short; ask for it to be sent again")
    unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=_DICTIONARY)
    try:
        length, _ = _HEADER.unpack(leading(_HEADER.size).ljust(_HEADER.size))
        packed = leading(_HEADER.size + length)[_HEADER.size :]
        intact = _spelt(packed)  # With the length and the checksum that these bytes ought to have.
        if text[start.start() : start.start() + len(intact)].upper() != intact:
            raise damaged
        data = unpacker.decompress(packed, room + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(data) > room:
        raise InvalidInput.because("unpacks to more than the limit of 1 MiB a code and 2 MiB in all")
    if not unpacker.eof:
        raise damaged
    return data
