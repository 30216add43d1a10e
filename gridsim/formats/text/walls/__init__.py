"""The [walls] section: thin walls and doors, along squares' sides or from point to point."""
