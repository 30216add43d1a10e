"""Edits to a map as small changes to its text, so that its comments and its layout survive.

Each edit is a function from a `Draft` to a `Draft`. It patches a few lines and reads the text
again, so the reader is the one judge of what a map may be.
"""
