"""What each move costs one creature."""
