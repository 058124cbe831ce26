"""A set of fields read together, and the fields that hold such sets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from designer.core.errors import InputIssue, InvalidInput, fold, unknown
from designer.core.fields import Choices, Field, expected, read_list
from designer.core.notation import Notation
from designer.core.options import Choice, Picker
from designer.core.violations import RuleViolation


def folded_keys(raw: Any) -> dict[str, Any]:
    """A file's table with case and stray spaces taken out of its keys."""
    if not isinstance(raw, dict):
        raise expected("a table of keys and values", raw)
    table = {fold(key): value for key, value in raw.items()}
    if len(table) < len(raw):
        raise given_twice(map(fold, raw))
    return table


def given_twice(keys: Iterable[str]) -> InvalidInput:
    from collections import Counter

    return InvalidInput.because("is given twice; keep one", Counter(keys).most_common(1)[0][0])


class Form:
    MOST_ISSUES = 20

    def __init__(self, *fields: Field) -> None:
        self.fields = {field.key: field for field in fields}
        self.defaults: Choices = {field.key: field.default for field in fields}
        self._checked = [field for field in fields if isinstance(field, Picker | Nested)]

    def __iter__(self) -> Iterator[Field]:
        return iter(self.fields.values())

    def read(self, raw: Any) -> Choices:
        """Every field's value from a file's table: a missing one takes its default."""
        return {**self.defaults, **self.read_given(raw)}

    def read_given(self, raw: Any) -> dict[str, Any]:
        """Only the values that the table has. Raises `InvalidInput` with all its faults."""
        values: dict[str, Any] = {}
        issues: list[InputIssue] = []
        tidy = isinstance(raw, dict) and raw.keys() <= self.fields.keys()
        for key, value in (raw if tidy else folded_keys(raw)).items():
            try:
                if key not in self.fields:
                    raise InvalidInput.because(unknown("key", key, self.fields))
                values[key] = self.fields[key].read(value)
            except InvalidInput as invalid:
                issues += invalid.under(key[:60])
                if len(issues) >= self.MOST_ISSUES:
                    break
        if issues:
            raise InvalidInput(*issues)
        return values

    def read_known(self, raw: Any) -> dict[str, Any]:
        """As `read_given`, but an id that is not an option is a fault: only a design may keep one."""
        values = self.read_given(raw)
        for key, value in values.items():
            if isinstance(field := self.fields[key], Choice) and value is not None and value not in field.by_id:
                raise InvalidInput.because(unknown("value", value, field.by_id), key)
        return values

    def usable(self, choices: Choices) -> tuple[Choices, tuple[RuleViolation, ...]]:
        """The choices without the parts that the rules in force lack, and what is wrong with them."""
        known = {**self.defaults, **choices}
        violations: tuple[RuleViolation, ...] = ()
        for field in self._checked:
            known[field.key], found = field.usable(known[field.key])
            violations += found
        return known, violations

    def restoring(self, changes: Choices, original: Choices) -> Choices:
        """Changes worked out from `usable(original)`, made safe to apply to `original` without losing a part."""
        original = {**self.defaults, **original}
        known, _ = self.usable(original)
        return {
            key: original[key] if value == known[key] else self.fields[key].restoring(value, original[key])
            for key, value in changes.items()
        }

    def part_tables(self) -> set[str]:
        """The rule tables whose rows matter only to the weapons that pick them."""
        return {field.table for field in self._checked if isinstance(field, Picker) and field.table}

    def rows_used(self, choices: Choices) -> set[tuple[str, str]]:
        """The rule table and row id of every part picked."""
        rows: set[tuple[str, str]] = set()
        for field in self._checked:
            value = choices[field.key]
            if isinstance(field, Nested):
                rows |= field.form.rows_used(value) if value else set()
            elif field.table:
                rows |= {(field.table, held) for held in (value if isinstance(value, tuple) else (value,))}
        return rows


@dataclass(eq=False, repr=False, kw_only=True)
class Records(Field):
    """A list whose items each have the fields of `form`. `noun` is what one is called."""

    form: Form
    noun: str

    def __post_init__(self) -> None:
        self.default = ()

    def read(self, raw: Any) -> tuple[Choices, ...]:
        records = []
        for place, item in enumerate(read_list(raw, "a list"), start=1):
            try:
                records.append(self.form.read(item))
            except InvalidInput as invalid:
                raise InvalidInput(*invalid.under(str(place))) from None
        return tuple(records)

    def show(self, value: Any, notation: Notation) -> str:
        first = next(iter(self.form))
        return ", ".join(first.show(record[first.key], notation) or self.noun for record in value)


@dataclass(eq=False, repr=False, kw_only=True)
class Nested(Field):
    """Null, or the choices of a second weapon, which cannot hold a third. `first` is what a new one starts as."""

    form: Form
    first: Choices

    def read(self, raw: Any) -> Choices | None:
        if raw is None:
            return None
        table = folded_keys(raw)
        if table.pop(self.key, None) is not None:
            raise InvalidInput.because("weapons nest one level deep and no more", self.key)
        return self.form.read(table)

    def show(self, value: Any, notation: Notation) -> str:
        first = next(iter(self.form))
        return first.show(value[first.key], notation) if value else ""

    def usable(self, value: Any) -> tuple[Any, tuple[RuleViolation, ...]]:
        if value is None:
            return None, ()
        known, violations = self.form.usable(value)
        return known, tuple(violation.inside(self.key, self.label, value) for violation in violations)

    def restoring(self, value: Any, original: Any) -> Any:
        return self.form.restoring(value, original) if value and original else value
