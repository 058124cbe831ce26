"""Fields whose values are ids picked from a list of options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from designer.core.errors import InvalidInput, fold, nearest, quoted, unknown
from designer.core.fields import Field, Text, read_list
from designer.core.notation import Notation
from designer.core.violations import QuickFix, RuleViolation, error

_ID = Text("", "", longest=100)


class Option(NamedTuple):
    """`group` is its row of the form, or its section of a long list. Options of one `family` exclude each other."""

    id: str
    name: str
    help: str = ""
    price: str = ""
    group: str = ""
    family: str = ""


@dataclass(eq=False, repr=False, kw_only=True)
class Picker(Field):
    """An id that is not an option is kept: it may be a part from someone's house rules.

    `table` names the rule table that the options come from, if any.
    """

    options: Sequence[Option]
    table: str = ""

    def __post_init__(self) -> None:
        self.by_id = {option.id: option for option in self.options}
        self._spellings = {fold(option.id): option.id for option in self.options}

    def name_of(self, option_id: str) -> str:
        return self.by_id[option_id].name if option_id in self.by_id else option_id

    def _read_id(self, raw: Any) -> str:
        if isinstance(raw, str) and raw in self.by_id:
            return raw
        folded = fold(_ID.read(raw))
        return self._spellings.get(folded, folded)

    def _missing(self, option_id: str) -> str:
        return f"{self.label}: {quoted(option_id)} is not in these rules. It is kept, but"


@dataclass(eq=False, repr=False, kw_only=True)
class Choice(Picker):
    """One option, as `buttons` or a drop-down list. `sections` labels a row of buttons for the options' groups."""

    buttons: bool = False
    sections: str = ""

    def read(self, raw: Any) -> str | None:
        return None if raw is None and self.default is None else self._read_id(raw)

    def parse(self, text: str) -> str:
        option_id = self._read_id(text)
        if option_id not in self.by_id:
            raise InvalidInput.because(unknown("value", text, self.by_id))
        return option_id

    def show(self, value: Any, notation: Notation) -> str:
        return "" if value is None else self.name_of(value)

    def usable(self, value: Any) -> tuple[Any, tuple[RuleViolation, ...]]:
        if value is None or value in self.by_id:
            return value, ()
        instead = nearest(value, self.by_id, cutoff=0.7) or self.default
        message = f"{self._missing(value)} the figures are those of {self.name_of(self.default)}."
        return self.default, (error(message, QuickFix(f"Use {self.name_of(instead)}", {self.key: instead})),)


@dataclass(eq=False, repr=False, kw_only=True)
class Toggles(Picker):
    """Any number of options."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.default = self.default or ()
        self._places = {option_id: place for place, option_id in enumerate(self.by_id)}

    def read(self, raw: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self._read_id, read_list(raw, "a list of ids"))))

    def parse(self, text: str) -> tuple[str, ...]:
        return self.read([word for word in text.split(",") if word.strip()])

    def show(self, value: Any, notation: Notation) -> str:
        return ", ".join(map(self.name_of, value))

    def without(self, value: tuple[str, ...], *option_ids: str) -> tuple[str, ...]:
        return tuple(held for held in value if held not in option_ids)

    def including(self, value: tuple[str, ...], option_id: str) -> tuple[str, ...]:
        """With this option, and without the rest of its family."""
        family = self.by_id[option_id].family
        rivals = [option.id for option in self.options if family and option.family == family]
        held = (*self.without(value, option_id, *rivals), option_id)
        return tuple(sorted(held, key=lambda each: self._places.get(each, len(self._places))))

    def toggled(self, value: tuple[str, ...], option_id: str) -> tuple[str, ...]:
        return self.without(value, option_id) if option_id in value else self.including(value, option_id)

    def usable(self, value: Any) -> tuple[Any, tuple[RuleViolation, ...]]:
        """In the options' own order, so that the order of clicking never shows."""
        if not value:
            return value, ()
        known = tuple(sorted(self._places.keys() & value, key=self._places.__getitem__))
        violations = [self._lacking(value, held) for held in value if held not in self.by_id]
        first_of_family: dict[str, str] = {}
        for held in known:
            family = self.by_id[held].family
            if family and (rival := first_of_family.setdefault(family, held)) != held:
                violations.append(self._clash(value, rival, held))
        return known, tuple(violations)

    def restoring(self, value: Any, original: Any) -> Any:
        return (*value, *(held for held in original if held not in self.by_id and held not in value))

    def _lacking(self, value: tuple[str, ...], option_id: str) -> RuleViolation:
        rest = self.without(value, option_id)
        fixes = [QuickFix("Remove it", {self.key: rest})]
        if meant := nearest(option_id, self.by_id, cutoff=0.8):
            fixes.insert(0, QuickFix(f"Use {self.name_of(meant)}", {self.key: self.including(rest, meant)}))
        return error(f"{self._missing(option_id)} adds nothing to the figures.", *fixes)

    def _clash(self, value: tuple[str, ...], *rivals: str) -> RuleViolation:
        fixes = (QuickFix(f"Keep {self.name_of(kept)}", {self.key: self.including(value, kept)}) for kept in rivals)
        return error(f"{' and '.join(map(self.name_of, rivals))} cannot be combined.", *fixes)
