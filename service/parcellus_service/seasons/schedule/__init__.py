"""Who sits with whom in each round of a season. Pure: it knows only numbers."""
