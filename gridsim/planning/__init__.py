"""Routes, reach, options and odds, and their explanations. Knows nothing of drawing."""
