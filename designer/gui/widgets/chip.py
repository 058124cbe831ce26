from designer.gui.widgets.buttons import Button as Chip
from designer.gui.widgets.buttons import PaintedButton as Pressable
from designer.gui.widgets.buttons import button, menu_button, submenu

__all__ = ["Chip", "Pressable", "button", "menu_button", "submenu"]
