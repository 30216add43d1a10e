"""A slow, plain solver to check the engine against.

It shares only the map and creature types with the engine. Prices are written out again here, and
the search tries everything, square by square.
"""
