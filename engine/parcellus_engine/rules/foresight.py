"""What a seat can tell for certain of a move before making it."""

from itertools import islice

from .actions import Action
from .cards import DECK
from .course import act
from .state import SEATS, Deal, Game, Seat
from .view import View


def winner_after(seen: View, action: Action) -> int | None:
    """Who wins if this play or pass ends the game. Nobody else has a turn before that, so any hidden cards will do."""
    public, me = seen.deal, seen.seat
    if public is None or me is None or public.phase == "giving":
        return None
    hidden = (card for card in DECK if card not in (*seen.hand, *public.seen))
    hands = tuple(seen.hand if seat == me else tuple(islice(hidden, seen.cards_held[seat])) for seat in SEATS)
    deal = Deal(
        public.number,
        public.dealer,
        public.gives_to,
        hands,
        tuple(islice(hidden, public.reserve)),
        "playing",
        parcel=public.parcel,
        top_by=public.top_by,
        passed=public.passed,
        taken=seen.taken,
    )
    turns = tuple(1 if seat == me else None for seat in SEATS)
    game = Game(seen.rules, None, None, 0, (Seat(),) * 3, status="playing", turns=turns, scores=seen.scores, deal=deal)
    return act(game, me, action, lambda: DECK).game.winner
