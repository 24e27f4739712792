"""A typed client for a Parcellus server. Start with `Client`, or with `run_bot` for a bot."""

from typing import TYPE_CHECKING

from parcellus_client.club import Club, ClubInvitation, ClubPreview
from parcellus_client.errors import NotReached, ParcellusError, Refused
from parcellus_client.game import Action, Deal, Game, Invitation, Seat, Turn, You
from parcellus_client.kit.ladder_terms import Ladder, NoLadder
from parcellus_client.kit.loading import BotNotLoaded, load_bot
from parcellus_client.kit.runner import run_bot
from parcellus_client.leaderboard import Rating, RatingChange, RatingPoint, Record
from parcellus_client.page import Page
from parcellus_client.player import CodeOwner, Delivery, Login, Player, PushSubscription, Token
from parcellus_client.rematch import Rematch, RematchSeat
from parcellus_client.season import OwnPart, Round, Season, SeasonClub, SeasonGame, SeasonSummary, Standing
from parcellus_client.story import Event, Rulebook, RuleSection, StoryLine
from parcellus_client.talk import Message, Mute

if TYPE_CHECKING:
    from parcellus_client.client import Client
    from parcellus_client.review import Decision, Hint, Option, Review

__all__ = [
    "Action",
    "BotNotLoaded",
    "Client",
    "Club",
    "ClubInvitation",
    "ClubPreview",
    "CodeOwner",
    "Deal",
    "Decision",
    "Delivery",
    "Event",
    "Game",
    "Hint",
    "Invitation",
    "Ladder",
    "Login",
    "Message",
    "Mute",
    "NoLadder",
    "NotReached",
    "Option",
    "OwnPart",
    "Page",
    "ParcellusError",
    "Player",
    "PushSubscription",
    "Rating",
    "RatingChange",
    "RatingPoint",
    "Record",
    "Refused",
    "Rematch",
    "RematchSeat",
    "Review",
    "Round",
    "RuleSection",
    "Rulebook",
    "Season",
    "SeasonClub",
    "SeasonGame",
    "SeasonSummary",
    "Seat",
    "Standing",
    "StoryLine",
    "Token",
    "Turn",
    "You",
    "load_bot",
    "run_bot",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Importing requests is slow, and neither the card reader nor `--help` needs it.
        if name == "Client":
            from parcellus_client.client import Client

            return Client
        if name in ("Decision", "Hint", "Option", "Review"):
            from parcellus_client import review

            return getattr(review, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
