from designer.gui.widgets.layouts import as_widget as boxed
from designer.gui.widgets.layouts import column, discard, draw_box, fill_as_panel, plain_scrolling, row
from designer.gui.widgets.layouts import pad_rows as roomy_rows
from designer.gui.widgets.layouts import scroll_area as scroller

__all__ = [
    "boxed",
    "column",
    "discard",
    "draw_box",
    "fill_as_panel",
    "plain_scrolling",
    "roomy_rows",
    "row",
    "scroller",
]
