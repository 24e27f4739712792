"""Who sits with whom in each round. It is pure, and knows players only by number."""
