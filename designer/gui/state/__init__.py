"""What the window holds and how it changes, apart from how it looks."""
