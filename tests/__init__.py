"""A real package, so that it is found before any installed one that is also named `tests`."""
