"""Moved to `designer.gui.results`."""

from designer.gui.results.differences import difference

__all__ = ["difference"]
