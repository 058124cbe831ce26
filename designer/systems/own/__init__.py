"""A game that a user has written, as data: its figures, its formulas, and the one `Game` that reads them."""
