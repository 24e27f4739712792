"""Mail to players, and their replies."""
