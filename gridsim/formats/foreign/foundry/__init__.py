"""Foundry VTT scenes, of any version, as Export Data writes them."""
