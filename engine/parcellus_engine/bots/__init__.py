"""The house bots. They see one seat's view and the events that it may see, and nothing else."""

from .simple import easy as easy
from .simple import medium as medium

PREFIX = "house:"
# These move within the transaction that gives them their turn.
INSTANT = {"easy": easy, "medium": medium}
HARD, MASTER = "hard", "master"
# These think, so they move from another process.
THINKING = (HARD, MASTER)
BOTS = (*INSTANT, *THINKING)

stand_in = medium
