"""How much can be imported at once."""

from designer.core.errors import InvalidInput

_MIB = 1024 * 1024

LARGEST_FILE = 64 * _MIB
LARGEST_WORKBOOK = 32 * _MIB
"""Unpacked."""
MOST_ROWS = 20_000
MOST_COLUMNS = 500
MOST_TABLES = 100
"""In one sheet or CSV file."""
LONGEST_LINE = _MIB
LONGEST_FIGURE = 2000
"""Of a cell that holds choices, not prose."""
MOST_WORKBOOK_CELLS = 500_000


def too_large(limit: int, cause: str = "is larger than") -> InvalidInput:
    return InvalidInput.because(f"{cause} the limit of {limit // _MIB} MiB")


def too_many(noun: str, limit: int, advice: str = "split it up") -> InvalidInput:
    return InvalidInput.because(f"has more than the limit of {limit:,} {noun}; {advice}")
