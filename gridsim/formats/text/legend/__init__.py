"""The [legend] section: what each symbol of a picture means."""
