"""Errors, suggestions, limits and files. Knows nothing of the game."""
