"""Shows the session's notices across the top of the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from designer.gui.state.notices import Notices, Offer
from designer.gui.widgets.banners import Banner
from designer.gui.widgets.buttons import button
from designer.gui.widgets.layouts import column, discard


class NoticeBar(QWidget):
    """A banner for each standing notice. It takes no room while there are none."""

    def __init__(self, notices: Notices, parent: QWidget) -> None:
        super().__init__(parent)
        self._notices = notices
        self._banners: list[Banner] = []
        self._layout = column(margin=6, spacing=4)
        self.setLayout(self._layout)
        self.setObjectName("notices")
        notices.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for banner in self._banners:
            discard(banner)
        self._banners = []
        for topic, notice in self._notices.standing.items():
            offers: tuple[Offer, ...] = (*notice.offers, ("Dismiss", partial(self._notices.withdraw, topic)))
            buttons = [button(f"notice-{text.split()[0].lower()}", text, action) for text, action in offers]
            self._banners.append(Banner(notice.text, notice.serious, buttons))
            self._layout.addWidget(self._banners[-1])
        self.setVisible(bool(self._banners))
