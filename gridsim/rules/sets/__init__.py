"""Rule sets: the shipped TOML files, their schema, loading and printing."""
