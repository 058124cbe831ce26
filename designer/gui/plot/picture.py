from designer.core.plot import round_ticks, value_ticks

__all__ = ["round_ticks", "value_ticks"]
