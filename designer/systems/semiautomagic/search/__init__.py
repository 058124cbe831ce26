"""Semiautomagic for the finder: a calibre is a base, and a modification a component."""

from designer.systems.semiautomagic.search.space import SemiautomagicSearch

SEARCH = SemiautomagicSearch
