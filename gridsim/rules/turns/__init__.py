"""What a turn allows."""
