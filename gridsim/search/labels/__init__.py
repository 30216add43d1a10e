"""The best route while every roll passes, turn by turn."""
