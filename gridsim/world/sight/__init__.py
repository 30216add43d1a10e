"""Who can see whom, in three dimensions."""
