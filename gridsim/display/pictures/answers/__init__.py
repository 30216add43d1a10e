"""What is drawn over a map, to show an answer."""
