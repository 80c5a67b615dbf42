"""Ratings and rankings. It reacts to games, which know nothing of it."""
