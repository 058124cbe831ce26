from designer.gui.widgets.flow import FlowForm as Rows

__all__ = ["Rows"]
