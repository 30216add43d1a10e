"""What the players do not know, and the steps to a map that does not show it."""
