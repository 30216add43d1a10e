"""Questions about a whole encounter. Knows nothing of drawing."""
