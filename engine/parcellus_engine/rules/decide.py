"""Judging one action: the event that it makes, or why it is against the rules."""

from . import events as ev
from .actions import Accept, Action, Decline, Give, IllegalAction, Pass, Play
from .cards import COLOUR, RANK, RANKS, Card
from .parcel import fitting, next_to_move, ranks_that_fit
from .phrases import listing
from .state import GIFT_SIZE, Game


def decide(game: Game, seat: int, action: Action) -> ev.Event:
    if game.turns[seat] is None:
        raise IllegalAction("not_your_turn", "It is not your turn.")
    phase = game.deal.phase if game.deal else "invited"
    match phase, action:
        case "playing", Play(card):
            return _play(game, seat, card)
        case "playing", Pass():
            held = [len(hand) for hand in game.dealt.hands]
            return ev.Passed(seat, next_to_move(seat, held, (*game.dealt.passed, seat)))
        case "giving", Give():
            return _give(game, seat, action)
        case "invited", Accept():
            return ev.Accepted(seat)
        case "invited", Decline():
            return ev.Declined(seat)
    named = action.card if isinstance(action, Play) else " ".join(action.cards) if isinstance(action, Give) else ""
    attempt = f"{action.type} {named}".strip()
    raise IllegalAction("wrong_phase", f"You cannot {attempt} now. {_choices(game, seat)}")


def _give(game: Game, seat: int, action: Give) -> ev.CardsGiven:
    if missing := [card for card in action.cards if card not in game.dealt.hands[seat]]:
        raise IllegalAction("card_not_held", f"You do not hold {listing(missing, 'or')}. {_choices(game, seat)}")
    if len(action.cards) != GIFT_SIZE or len(set(action.cards)) != GIFT_SIZE:
        raise IllegalAction("card_not_held", f"A gift is three different cards. {_choices(game, seat)}")
    return ev.CardsGiven(seat, action.cards)


def _play(game: Game, seat: int, card: Card) -> ev.CardPlayed:
    deal = game.dealt
    top = deal.parcel[-1]
    if card not in deal.hands[seat]:
        raise IllegalAction("card_not_held", f"You do not hold {card}. {_choices(game, seat)}")
    if COLOUR[card] != COLOUR[top]:
        why = f"{card} is {COLOUR[card]}, and the top card, {top}, is {COLOUR[top]}."
        raise IllegalAction("wrong_colour", f"{why} {_choices(game, seat)}")
    ranks = ranks_that_fit(game.rules, top)
    if RANK[card] not in ranks:
        why = f"{card} does not fit on {top}, which takes a {COLOUR[top]} {listing([RANKS[r] for r in ranks], 'or')}."
        raise IllegalAction("wrong_rank", f"{why} {_choices(game, seat)}")
    held = [len(hand) for hand in deal.hands]
    held[seat] -= 1
    return ev.CardPlayed(seat, card, next_to_move(seat, held, ()))


def _choices(game: Game, seat: int) -> str:
    if game.deal is None:
        return "You are invited: you may accept or decline."
    hand = game.deal.hands[seat]
    if game.deal.phase == "giving":
        return f"You may give any three of {listing(hand)}."
    if cards := fitting(game.rules, game.deal.parcel[-1], hand):
        return f"You may play {listing(cards, 'or')}, or pass."
    return "None of your cards fits, so you may only pass."
