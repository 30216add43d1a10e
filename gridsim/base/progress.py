"""How long work tells that it is getting on."""

from collections.abc import Callable

# Told what is being worked on, how many of its parts are done, and how many there are.
Progress = Callable[[str, int, int], None]
