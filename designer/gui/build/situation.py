"""Moved to `designer.gui.results`."""

from designer.gui.results.situation import SituationPanel

__all__ = ["SituationPanel"]
