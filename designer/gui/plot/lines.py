from designer.core.plot import Series, every_shot, series_of

__all__ = ["Series", "every_shot", "series_of"]
