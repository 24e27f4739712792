"""What the players of a game say to each other. It is kept apart from the log, so that it can be erased."""
