"""Getting three players to a table."""
