"""Commands for clubs, seasons and ratings."""
