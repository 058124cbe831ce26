from designer.gui.widgets.arithmetic import open_odds

__all__ = ["open_odds"]
