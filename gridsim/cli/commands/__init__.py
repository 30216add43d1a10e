"""One module for each command, which is imported only when that is run."""
