"""Kernels over plain arrays. Knows nothing of what a swim is."""
