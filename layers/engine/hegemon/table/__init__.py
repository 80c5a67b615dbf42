"""Table policy: who may sit at a game, and what it does to their ratings."""
