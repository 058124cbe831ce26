"""Which of a weapon's skills the shooter uses, and how much lower it counts."""

import re
from functools import lru_cache
from typing import NamedTuple

from designer.core.errors import fold

# One digit only, so that the 47 of "AK-47" stays part of a name.
_MARKED = re.compile(r"(?P<name>.+?)\s*\(?\s*[-−–]\s*(?P<lower>[1-9])\s*\)?")


class ListedSkill(NamedTuple):
    """One of the skills in a weapon's row. "Firearms -1" is `lower` by 1."""

    name: str
    lower: int = 0

    def is_named(self, text: str) -> bool:
        return fold(self.name) == fold(read_skill(text).name)


def read_skill(text: str) -> ListedSkill:
    marked = _MARKED.fullmatch(text)
    return ListedSkill(marked["name"], int(marked["lower"])) if marked else ListedSkill(text)


@lru_cache(maxsize=256)
def skill_used(listed: tuple[str, ...], picked: str) -> ListedSkill:
    """The skill that the shooter picked if the weapon lists it, and otherwise the weapon's first."""
    skills = [read_skill(text) for text in listed]
    for skill in skills:
        if skill.is_named(picked):
            return skill
    return skills[0] if skills else ListedSkill("")
