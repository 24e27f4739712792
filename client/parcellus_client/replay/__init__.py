"""Stepping through a game, from a file of the arena or a record of the server."""
