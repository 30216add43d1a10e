"""Answers and refusals, in a game master's words."""
