"""Stepping through a game that is over, from a file of the arena or a record of the server."""
