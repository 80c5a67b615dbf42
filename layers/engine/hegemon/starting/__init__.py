"""From a new game to its first round."""
