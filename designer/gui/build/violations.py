"""What is wrong with the build, each with its quick fixes."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from designer.core.fields import Choices
from designer.core.violations import RuleViolation
from designer.gui.state.session import Session
from designer.gui.widgets.banners import Banner
from designer.gui.widgets.buttons import Button, button
from designer.gui.widgets.layouts import column, discard, plain_scrolling
from designer.gui.widgets.theme import scaled

_TALLEST = 150
_ROOM_FOR_BUTTONS = 190


class Violations(QScrollArea):
    """A banner for each rule that the build breaks. One that still holds is kept, so its buttons look their fix up."""

    def __init__(self, session: Session, name: str = "problems") -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self._banners: dict[tuple[str, ...], Banner] = {}
        self._list = QWidget()
        self._layout = column(spacing=4)
        self._list.setLayout(self._layout)
        self.setWidget(self._list)
        self.setObjectName(name)
        plain_scrolling(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_violations(self, violations: Sequence[RuleViolation]) -> None:
        """Only the weapon in hand's may have fixes."""
        violations = sorted(violations, key=lambda violation: violation.severity)
        wanted = {_identity(violation): violation for violation in violations}
        if list(wanted) == list(self._banners):
            return
        for key in self._banners.keys() - wanted.keys():
            self._layout.removeWidget(self._banners[key])
            discard(self._banners[key])
        self._banners = {key: self._banners.get(key) or self._banner(violation) for key, violation in wanted.items()}
        for place, banner in enumerate(self._banners.values()):
            if self._layout.indexOf(banner) != place:
                self._layout.insertWidget(place, banner)
                banner.show()
        self._fit()
        self.setVisible(bool(wanted))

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

    def sizeHint(self) -> QSize:
        return QSize(300, self.maximumHeight() if self._banners else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        if self._banners:
            self.setFixedHeight(
                min(self._layout.totalHeightForWidth(self.width()), scaled(_TALLEST), self.window().height() // 3)
            )


def _identity(violation: RuleViolation) -> tuple[str, ...]:
    return violation.message, *(fix.label for fix in violation.fixes)
