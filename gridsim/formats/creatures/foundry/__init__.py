"""Foundry VTT's actors, of its dnd5e and pf2e systems."""
