"""The map itself: ground, heights, walls and tokens."""
