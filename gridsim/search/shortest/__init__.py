"""Least feet, with no turns: cost fields and paths."""
