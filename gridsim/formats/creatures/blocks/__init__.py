"""Stat blocks, as they are pasted from books and sites."""
