"""What a Pathfinder's questions give back."""
