"""Fields declared once, and how files, cells and typed text are read into them."""
