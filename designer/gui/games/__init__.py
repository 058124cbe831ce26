"""The page on which a user sets up a game of their own."""
