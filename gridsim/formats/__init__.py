"""Text and other tools' files, to and from a map. Knows nothing of rules."""
