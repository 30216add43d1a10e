"""Grid movement for tabletop game masters."""
