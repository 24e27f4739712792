"""The one way out: a game as one viewer may know it."""
