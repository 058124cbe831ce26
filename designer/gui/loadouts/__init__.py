"""Loadouts in the window: their page, their rows in the library, and stocking a shop."""
