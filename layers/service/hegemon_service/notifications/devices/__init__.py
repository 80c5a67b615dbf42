"""Pushes to browsers and to apps, which need not be open."""
