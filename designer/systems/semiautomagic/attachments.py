"""Attachments. One with a kind does what the rules give that kind; one without is mass and price alone."""

from typing import Literal

from designer.core.derived import Standing, Term, chosen
from designer.core.numbers import Number
from designer.systems.semiautomagic.choices import Attachment
from designer.systems.semiautomagic.parts import Catalogue, Gun

_NO_KIND = "An attachment of your own adds only its mass and price."
_WORDS = {
    "suppressor": ("suppress", "silenc", "moderator"),
    "reflex-sight": ("dot", "reflex", "holo"),
    "bayonet": ("bayonet", "blade", "knife"),
    "bipod": ("bipod", "tripod"),
    "fore-grip": ("grip",),
    "lamp": ("laser", "torch"),
    "scope": ("scope", "sight", "optic"),
}


def attachment_name(catalogue: Catalogue, item: Attachment) -> str:
    return item["name"] or (catalogue.attachments[item["kind"]].name if item["kind"] else "Attachment")


def attachment_terms(gun: Gun, column: Literal["cost", "mass"]) -> list[Term[Number]]:
    """Lists the cost or mass of each attachment: its own if it has one, and otherwise its kind's."""
    terms: list[Term[Number]] = []
    for item in gun.choices["attachments"]:
        name, own = attachment_name(gun.catalogue, item), item[column]
        if not item["kind"]:
            terms.append(Term(own or 0, name, Standing.CHOSEN, _NO_KIND))
        elif own is None:
            usual = gun.catalogue.attachments[item["kind"]].row.number_term(column)
            terms.append(usual.with_amount(usual.amount, name))
        else:
            terms.append(chosen(own, name))
    return terms


def looks_of(gun: Gun) -> set[str]:
    """Returns what each attachment is drawn as, which for one with no kind is guessed from its name."""
    guessed = {attachment_kind(item["name"]) or "lamp" for item in gun.choices["attachments"] if not item["kind"]}
    return guessed | {part.row.text("drawing") for part in gun.attachments}


def attachment_kind(name: str) -> str:
    """Returns the drawing that a typed name suggests, or "" if none. No figure depends on it."""
    name = name.casefold()
    if "flash" in name:  # A flash suppressor quietens nothing.
        return ""
    return next((kind for kind, words in _WORDS.items() if any(word in name for word in words)), "")


def carriers(gun: Gun) -> set[str]:
    """Returns the ids of the modifications that hold an underslung weapon, or attachments with no kind.

    Names are free text, so where the usual mount is unknown or absent, every mount that the gun has counts.
    """
    mounts = {part.id for part in gun.mods if "mount" in part.effects}
    if gun.underslung:
        return mounts
    found = set()
    for look in (attachment_kind(item["name"]) for item in gun.choices["attachments"] if not item["kind"]):
        usual = {id for part in gun.catalogue.attachments.values() if part.row["drawing"] == look for id in part.needs}
        if look != "suppressor":
            found |= (usual & mounts) or mounts
    return found
