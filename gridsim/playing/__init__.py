"""What comes of a choice once the dice are rolled, and of being pushed."""
