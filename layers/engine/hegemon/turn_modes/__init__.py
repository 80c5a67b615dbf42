"""How a round is played. Each mode is a `TurnMode` in a module of its own, listed in `rounds`."""
