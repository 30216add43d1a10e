"""Thin walls and doors, which lie between squares."""
