"""A game in the database: its log, the cache of that log, and finding games."""
