"""Checks, DCs and damage dice, with their exact odds."""
