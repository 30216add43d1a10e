"""Facts: the map, its squares, terrain and creatures. Knows nothing of prices."""
