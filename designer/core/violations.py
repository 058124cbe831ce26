"""What is wrong with a build, and how to fix it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class QuickFix(NamedTuple):
    """One click's worth of changed choices."""

    label: str
    changes: Mapping[str, object]


class RuleViolation(NamedTuple):
    """An `error` is illegal under the rules; a `warning` is legal but probably not meant."""

    severity: Literal["error", "warning"]
    message: str
    fixes: tuple[QuickFix, ...] = ()

    def inside(self, key: str, label: str, choices: Mapping[str, object]) -> RuleViolation:
        """This violation by a nested weapon, whose own choices are `choices`, as its host shows it."""
        fixes = tuple(QuickFix(fix.label, {key: {**choices, **fix.changes}}) for fix in self.fixes)
        return RuleViolation(self.severity, f"{label}: {self.message}", fixes)


def error(message: str, *fixes: QuickFix) -> RuleViolation:
    return RuleViolation("error", message, fixes)


def warning(message: str, *fixes: QuickFix) -> RuleViolation:
    return RuleViolation("warning", message, fixes)
