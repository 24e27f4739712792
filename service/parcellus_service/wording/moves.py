"""Why a move was not made, and what may be done instead."""

from parcellus_engine.rules import illegal
from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play
from parcellus_engine.rules.cards import Card
from parcellus_engine.rules.prompt import AcceptOrDecline, GiveThree, PlayOrPass, Prompt

from ..refusals.games import Mover
from .cards import in_a_sentence, rank_letter
from .formats import all_of, one_of
from .language import _


def choices(asked: Prompt) -> str:
    match asked:
        case AcceptOrDecline():
            return _("You are invited: you may accept or decline.")
        case GiveThree(hand):
            return _("You may give any three of {cards}.", cards=all_of(map(in_a_sentence, hand)))
        case PlayOrPass(fits=fits):
            if fits:
                return _("You may play {cards}, or pass.", cards=one_of(map(in_a_sentence, fits)))
            return _("None of your cards fits, so you may only pass.")


def why_illegal(why: illegal.IllegalAction) -> str:
    match why:
        case illegal.NotYourTurn():
            return _("It is not your turn.")
        case illegal.SeatResigned():
            return _("You resigned this game, so the stand-in has your seat for good.")
        case illegal.WrongPhase(action, asked):
            reason = _not_now(action)
        case illegal.CardNotHeld(cards, asked):
            reason = _("You do not hold {cards}.", cards=one_of(map(in_a_sentence, cards)))
        case illegal.NotThreeCards(asked):
            reason = _("A gift is three different cards.")
        case illegal.WrongColour(card, PlayOrPass(top, colour="red") as asked):
            reason = _("{card} is black, and the top card, {top}, is red.", **_pair(card, top))
        case illegal.WrongColour(card, PlayOrPass(top) as asked):
            reason = _("{card} is red, and the top card, {top}, is black.", **_pair(card, top))
        case illegal.WrongRank(card, PlayOrPass(top, "red", ranks) as asked):
            reason = _(
                "{card} does not fit on {top}: only a red {ranks} does.",
                **_pair(card, top),
                ranks=one_of(map(rank_letter, ranks)),
            )
        case illegal.WrongRank(card, PlayOrPass(top, ranks=ranks) as asked):
            reason = _(
                "{card} does not fit on {top}: only a black {ranks} does.",
                **_pair(card, top),
                ranks=one_of(map(rank_letter, ranks)),
            )
        case _:
            raise TypeError(f"no words for {type(why).__name__}")
    return f"{reason} {choices(asked)}"


def how_turn_ended(action: Action, by: Mover) -> str:
    match action:
        case Accept():
            return _("That turn is over: you accepted the invitation.")
        case Decline():
            return _("That turn is over: you declined the invitation.")
        case Give(given):
            cards = all_of(map(in_a_sentence, given))
            return {
                "player": _("That turn is over: you gave {cards}.", cards=cards),
                "timed_out": _("That turn is over: your time ran out, and the stand-in gave {cards}.", cards=cards),
                "resigned": _("That turn is over: the stand-in gave {cards}.", cards=cards),
            }[by]
        case Play(played):
            card = in_a_sentence(played)
            return {
                "player": _("That turn is over: you played {card}.", card=card),
                "timed_out": _("That turn is over: your time ran out, and the stand-in played {card}.", card=card),
                "resigned": _("That turn is over: the stand-in played {card}.", card=card),
            }[by]
        case Pass():
            return {
                "player": _("That turn is over: you passed."),
                "timed_out": _("That turn is over: your time ran out, and the stand-in passed."),
                "resigned": _("That turn is over: the stand-in passed."),
            }[by]


def _pair(card: Card, top: Card) -> dict[str, str]:
    return {"card": in_a_sentence(card), "top": in_a_sentence(top)}


def _not_now(action: Action) -> str:
    match action:
        case Accept():
            return _("You cannot accept now.")
        case Decline():
            return _("You cannot decline now.")
        case Give(cards):
            return _("You cannot give {cards} now.", cards=" ".join(map(in_a_sentence, cards)))
        case Play(card):
            return _("You cannot play {card} now.", card=in_a_sentence(card))
        case Pass():
            return _("You cannot pass now.")
