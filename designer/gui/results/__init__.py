"""The pane of results: headline, modes, odds, stat block, and the shooter and target."""
