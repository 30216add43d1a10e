"""Prices and dice. Knows nothing of searching."""
