"""Small Arms weapons as players list them."""

from collections.abc import Mapping
from typing import ClassVar

from designer.core.columns import Columns


class SmallArmsColumns(Columns):
    """Every cell is one field's own value."""

    headings: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "class": ("Type",),
        "effective_range": ("Range",),
        "fire": ("Fire mode", "Action"),
    }
    synonyms: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "fire": {"singleshot": "single", "semiautomatic": "semi", "fullauto": "auto", "fullyautomatic": "auto"}
    }


COLUMNS = SmallArmsColumns
