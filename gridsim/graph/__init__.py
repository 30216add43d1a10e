"""A map, a creature and the rules, built into weighted moves. Knows nothing of turns."""
