"""The arena: three bots play duplicate games, on a server or locally, and are compared."""
