"""Moved to `designer.gui.results`."""

from designer.gui.results.pane import Results

__all__ = ["Results"]
