"""Who can attack whom: cover, threats, and the best squares to end a move on."""
