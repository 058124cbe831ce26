"""Lists of weapons, rounds and gear, and what they cost and weigh."""
