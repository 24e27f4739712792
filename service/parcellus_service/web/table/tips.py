"""Tips for a player's first game against the house. Each is shown until what it teaches has happened."""

from parcellus_engine.rules.prompt import GiveThree, PlayOrPass, Prompt
from parcellus_engine.rules.state import HAND_SIZE

from ...games.store.listing import first_house_game
from ...games.views.game_view import GameView
from ...storage.store import Transaction
from ...wording import _

_FEW_PARCELS_LEFT = 2


def tip_for(tx: Transaction, game: GameView, prompt: Prompt | None) -> str | None:
    player = game.seats[game.own.seat].player
    if player is None or sum(seat.kind == "house" for seat in game.seats) < 2:
        return None
    tip = _tip(game, prompt)
    return tip if tip and first_house_game(tx, player) == game.id else None


def _tip(game: GameView, prompt: Prompt | None) -> str | None:
    if game.deal is None:
        return None
    first_deal, mine = game.deal.number == 1, game.seats[game.own.seat]
    match prompt:
        case GiveThree() if first_deal:
            return _("You score by taking parcels: rising piles of one colour. To begin, give any three cards.")
        case PlayOrPass(pass_takes=True) if mine.score == 0:
            return _("Yours would be the last pass, and that takes the parcel: a point a card.")
        case PlayOrPass(pass_takes=False, fits=[_card, *_others]) if first_deal and mine.cards_held == HAND_SIZE:
            return _("Tap a raised card to lay it on top. If nobody tops it, your next pass takes the parcel.")
        case PlayOrPass() if first_deal and game.deal.reserve <= _FEW_PARCELS_LEFT:
            return _("The reserve is running out, and the deal with it. The ★ above shows who would get the bonus now.")
    return None
