"""A floor's pictures of terrain and of heights, read and written."""
