"""The menus that pick a weapon for a loadout, or a loadout for some weapons."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtWidgets import QMenu

from designer.gui.state.loadouts import Loadouts
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import submenu
from designer.gui.widgets.collation import natural_key
from designer.gui.widgets.text import no_shortcut
from designer.storage.documents import AnyNamed, LoadoutDocument, WeaponDocument

_MOST_ITEMS = 20
_RANGE_LETTERS = 16


def fill_with_weapons(
    menu: QMenu, session: Session, loadouts: Loadouts, system: str, add: Callable[[WeaponDocument], None]
) -> None:
    """The user's own weapons of that game, then each shop's stock, then the presets by kind."""
    own = [weapon for weapon in session.own_weapons() if weapon.design and weapon.design.system == system]
    add_by_name(menu, own, add)
    menu.addSeparator()
    for shop in of_game(loadouts, system):
        stock = loadouts.stock_of(shop)
        if stock:
            add_by_name(submenu(menu, no_shortcut(f"From {shop.name}")), stock, add)
    game = session.games[system]
    kinds: dict[str, list[WeaponDocument]] = {}
    for preset in session.presets.of(system):
        if preset.design:
            kinds.setdefault(game.kind(game.sheet(preset.design.choices)), []).append(preset)
    for kind in sorted(kinds):
        add_by_name(submenu(menu, no_shortcut(f"Presets: {kind}")), kinds[kind], add)


def of_game(loadouts: Loadouts, system: str) -> list[LoadoutDocument]:
    return [document for document in loadouts.all if document.value and document.value.system == system]


def add_by_name[D: AnyNamed](menu: QMenu, documents: Sequence[D], pick: Callable[[D], None]) -> None:
    """Too many for one menu go in submenus by their names' range, which are filled as they open."""
    ordered = sorted(documents, key=lambda document: natural_key(document.name))
    if len(ordered) <= _MOST_ITEMS:
        for document in ordered:
            menu.addAction(no_shortcut(document.name), partial(pick, document))
        return
    size = max(_MOST_ITEMS, ceil(len(ordered) / _MOST_ITEMS))
    for start in range(0, len(ordered), size):
        part = ordered[start : start + size]
        inner = submenu(menu, no_shortcut(f"{part[0].name[:_RANGE_LETTERS]} – {part[-1].name[:_RANGE_LETTERS]}"))
        inner.aboutToShow.connect(inner.clear)
        inner.aboutToShow.connect(partial(add_by_name, inner, part, pick))
