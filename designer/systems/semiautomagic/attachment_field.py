"""The list of attachments, as a field of the design."""

from dataclasses import dataclass

from designer.core.descriptions import description
from designer.core.errors import quoted
from designer.core.fields import Amount, Choices, Text
from designer.core.form import Form, Records
from designer.core.notation import PLAIN, Notation
from designer.core.options import Choice, Option
from designer.core.violations import QuickFix, RuleViolation, error
from designer.systems.semiautomagic.parts import Catalogue, Part

_BY_KIND = "Usual"


@dataclass(eq=False, repr=False, kw_only=True)
class _Kind(Choice):
    """An attachment's kind, or None if it is mass and price alone."""

    def usable(self, value: object) -> tuple[object, tuple[RuleViolation, ...]]:
        if value is None or value in self.by_id:
            return value, ()
        message = f"{quoted(str(value))} is not in these rules. It is kept, but does nothing."
        return None, (error(message, QuickFix("Keep only its mass and price", {self.key: None})),)


@dataclass(eq=False, repr=False, kw_only=True)
class _Attachments(Records):
    """Records in which one with no kind always has figures of its own, and one with no name goes by its kind's."""

    def read(self, raw: object) -> tuple[Choices, ...]:
        return tuple(map(_with_figures, super().read(raw)))

    def follow_on(self, before: object, after: object) -> object:
        return tuple(map(_with_figures, self.checked(super().follow_on(before, after))))

    def _title(self, record: Choices, notation: Notation) -> str:
        return super()._title(record, notation) or self.form.fields["kind"].show(record.get("kind"), notation)


def attachments_field(catalogue: Catalogue, page: str) -> Records:
    kinds = [_option(part) for part in catalogue.attachments.values()]
    form = Form(
        Text("name", "Name", longest=100),
        Amount("mass", "Mass", None, unit="kg", absent=_BY_KIND),
        Amount("cost", "Cost", None, most=100_000_000, unit="$", absent=_BY_KIND),
        _Kind("kind", "Kind", options=kinds, table="attachments"),
    )
    return _Attachments(
        "attachments",
        "Attachments",
        form=form,
        noun="attachment",
        kinds="kind",
        page=page,
        group="Attachments",
        help="The rules list none, so these prices and effects are assumed. Your own add only their mass and price.",
    )


def _option(part: Part) -> Option:
    row = part.row
    help = f"{description(row)} Price and effect: {row.source('cost').standing.word}.".strip()
    return Option(part.id, part.name, help, PLAIN.amount(row.number("cost"), "$"), effect=row.text("effect"))


def _with_figures(record: Choices) -> Choices:
    if record.get("kind"):
        return record
    return {**record, "mass": record.get("mass") or 0, "cost": record.get("cost") or 0}
