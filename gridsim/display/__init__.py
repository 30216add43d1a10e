"""Terminal, matplotlib and HTML. Knows nothing of how answers are found."""
