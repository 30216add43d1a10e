"""The [creatures] section of a map or a party file."""
