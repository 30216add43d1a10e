"""The parts of a picture. `gridsim.display.plotting` puts them together."""
