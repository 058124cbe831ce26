"""What follows from any game's figures: rolls by range, plots, comparisons and arithmetic."""
