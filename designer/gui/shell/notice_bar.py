"""Shows the session's notices at the foot of the window, where they move the fewest controls."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from designer.gui.state.notices import Notice, Notices, Offer
from designer.gui.widgets.banners import Banner
from designer.gui.widgets.buttons import button
from designer.gui.widgets.layouts import as_widget, column, discard, plain_scrolling
from designer.gui.widgets.text import announce

_LARGEST_SHARE = 1 / 3


class NoticeBar(QScrollArea):
    """A banner for each standing notice, newest first. It takes no room while there are none, and scrolls if many."""

    def __init__(self, notices: Notices, parent: QWidget) -> None:
        super().__init__(parent, widgetResizable=True)
        self._notices = notices
        self._banners: dict[tuple[str, str], Banner] = {}
        self._layout = column(margin=6, spacing=4)
        self.setWidget(as_widget(self._layout))
        self.setObjectName("notices")
        self.setAccessibleName("Notices")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        plain_scrolling(self)
        notices.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        wanted = self._layout.totalHeightForWidth(self.width())
        return QSize(0, min(wanted, int(self.window().height() * _LARGEST_SHARE)))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def _refresh(self) -> None:
        """A banner that still holds is left alone, so that it keeps the focus and is not read out again."""
        standing = {(topic, notice.text): notice for topic, notice in self._notices.standing.items()}
        for key in self._banners.keys() - standing.keys():
            discard(self._banners.pop(key))
        for key, notice in standing.items():
            if key not in self._banners:
                self._banners[key] = self._add_banner(key[0], notice)
        self.setVisible(bool(self._banners))
        self.updateGeometry()

    def _add_banner(self, topic: str, notice: Notice) -> Banner:
        offers: tuple[Offer, ...] = (*notice.offers, ("Dismiss", partial(self._notices.withdraw, topic)))
        buttons = []
        for text, action in offers:
            buttons.append(button(f"notice-{text.split()[0].lower()}", text, action))
            buttons[-1].setAccessibleName(f"{text}: {notice.text.splitlines()[0]}")
        banner = Banner(notice.text, notice.serious, buttons)
        banner.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._layout.insertWidget(0, banner)
        banner.show()
        announce(self.window(), notice.text)
        return banner
