"""What is wrong with the build, each with its quick fixes."""

from collections.abc import Sequence
from functools import partial

from designer.core.fields import Choices
from designer.core.violations import RuleViolation
from designer.gui.state.session import Session
from designer.gui.widgets.banners import Banner, BannerList
from designer.gui.widgets.buttons import Button, button
from designer.gui.widgets.theme import scaled

_TALLEST = 150
_ROOM_FOR_BUTTONS = 190


class Violations(BannerList):
    """A banner for each rule that the build breaks. One that still holds is kept, so its buttons look their fix up."""

    def __init__(self, session: Session, name: str = "problems") -> None:
        super().__init__(name)
        self._session = session
        self.setMaximumHeight(scaled(_TALLEST))

    def show_violations(self, violations: Sequence[RuleViolation]) -> None:
        """Shows them, the worst first. Only those of the weapon in hand may have fixes."""
        ordered = sorted(violations, key=lambda violation: violation.severity)
        self.show_banners({_identity(violation): partial(self._banner, violation) for violation in ordered})

    def _banner(self, violation: RuleViolation) -> Banner:
        buttons = [
            self._fix_button(_identity(violation), place, fix.label) for place, fix in enumerate(violation.fixes)
        ]
        stacked = sum(each.sizeHint().width() for each in buttons) > scaled(_ROOM_FOR_BUTTONS)
        return Banner(violation.message, violation.severity == "error", buttons, stacked)

    def _fix_button(self, identity: tuple[str, ...], place: int, text: str) -> Button:
        def changes() -> Choices | None:
            found = (each for each in self._session.shown.sheet.violations if _identity(each) == identity)
            return next((violation.fixes[place].changes for violation in found), None)

        def fix() -> None:
            fixed = changes()
            if fixed:
                self._session.choose(fixed, text=text)

        fixer = button("mend", text, fix)
        fixer.considered.connect(lambda on: self._session.preview(changes() if on else None))
        return fixer


def _identity(violation: RuleViolation) -> tuple[str, ...]:
    return violation.message, *(fix.label for fix in violation.fixes)
