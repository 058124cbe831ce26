"""Help: the manual, and a page on playing with the weapon in hand."""
