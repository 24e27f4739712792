"""Commands that find a game and play it."""
