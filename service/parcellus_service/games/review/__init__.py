"""The review of a game that is over: asking for one, working it out and reading it."""
