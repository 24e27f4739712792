"""A club's seasons: who sits where, when a round starts, and the standings."""
