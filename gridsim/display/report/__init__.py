"""Reports and comparisons, as text and as a page."""
