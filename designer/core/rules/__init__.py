"""Rules as data: the tables that a game ships, and the house rules laid over them."""
