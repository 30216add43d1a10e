"""Creatures that need no typing: the stock table, and the sheets that people have."""
