"""Telling players what has happened. `reactions` decides what is told; the rest are channels."""
