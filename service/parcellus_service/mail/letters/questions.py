"""What was unclear about a reply, and the question that follows."""

from parcellus_engine.rules.actions import Give, Play
from parcellus_engine.rules.prompt import AcceptOrDecline, GiveThree

from ...games.views.game_view import GameView
from ...wording import _, pgettext
from ...wording.cards import with_sign
from ...wording.formats import all_of
from ..replies.outcomes import Outcome, Question, StoredMove
from .asking import order_sentence
from .letter import Block, Buttons, Paragraph
from .passages import button
from .scene import Scene
from .stakes import cost_of_resigning


def what_was_unclear(scene: Scene, outcome: Outcome) -> tuple[str, list[str]]:
    """A title, and sentences of which the first is the one not to miss."""
    if outcome.question and outcome.question.about == "stand":
        return _("Do you want to give up your seat?"), [_("You have a seat in this game, and nothing is changed yet.")]
    if outcome.doubt == "may_resign" and outcome.question:
        wrote = [_("You wrote “{words}”, and we want to be sure.", words=outcome.words)] if outcome.words else []
        final = _("Resigning cannot be undone, and nothing is changed yet.")
        cost = cost_of_resigning(scene) if scene.game.status == "playing" else []
        return _("Do you want to resign?"), [*wrote, final, *_what_resigning_does(scene.game), *cost]
    if outcome.question and outcome.question.about == "name":
        return _("What shall we call you?"), [_why(scene, outcome)]
    if isinstance(scene.prompt, AcceptOrDecline):
        return _("Is that a yes or a no?"), [_why(scene, outcome)]
    title = _("Nothing was played") if scene.prompt else _("Nothing was done")
    if outcome.refusal:
        why = _("You wrote “{words}”, but a move that has been made cannot be taken back.", words=outcome.words)
        return title, [outcome.refusal, why]
    late = [_("The turn in the mail that you replied to is over.")] if outcome.late else []
    return title, [_why(scene, outcome), *late]


def ask(question: Question, address: str) -> list[Block]:
    if question.about == "name":
        return [Paragraph(_("What shall the others call you? Reply with just your name."))]
    first: list[Block] = []
    if question.move:
        first, purpose = [Paragraph(_did_you_mean(question.move))], pgettext("Reply “yes” …", "to make that move")
    elif question.about == "resign":
        purpose = pgettext("Reply “yes” …", "to leave this game for good")
    elif question.about == "stand":
        purpose = pgettext("Reply “yes” …", "to give up your seat, so that it can go to someone else")
    elif question.about == "fill":
        purpose = pgettext("Reply “yes” …", "to give every seat that is not taken to a house bot")
    elif question.about == "stop":
        purpose = pgettext("Reply “yes” …", "to end all mail from us")
    else:
        purpose = pgettext("Reply “yes” …", "to turn mail on again")
    return [*first, Buttons((button(purpose, pgettext("reply word", "yes"), address),))]


def _what_resigning_does(game: GameView) -> list[str]:
    if game.status not in ("waiting", "playing"):
        return []
    if game.status == "waiting" and game.own.seat == 0:
        return [_("It would call the game off.")]
    if game.resigning_ends_it:
        return [_("It would end the game with no winner, since no other player is left in it.")]
    return [_("A stand-in would have your seat for good.")]


def _did_you_mean(move: StoredMove) -> str:
    match move.typed.action:
        case Play(card):
            question = _("Did you mean {card}?", card=with_sign(card))
        case Give(cards):
            question = _("Did you mean to give {cards}?", cards=all_of(map(with_sign, cards)))
        case _:
            question = _("Did you mean to pass?")
    if move.auto:
        return f"{question} " + _("We would then finish this parcel for you.")
    return question if move.then is None else f"{question} {order_sentence(move.then, takes=False)}"


def _why(scene: Scene, outcome: Outcome) -> str:
    words = outcome.words
    match outcome.doubt:
        case "blank":
            return _("We found nothing typed in your reply. Write at the very top, above our mail.")
        case "too_long":
            return _("Your reply was too long for us to read to its end. Send a shorter one, or delete the quote.")
        case "not_stated":
            return _("You wrote “{words}”, which does not say for certain what to do.", words=words)
        case "two_answers":
            return _("You wrote “{words}”, which could be more than one answer.", words=words)
        case "two_requests":
            return _("You wrote “{words}”, but we take one request at a time. Send each by itself.", words=words)
        case "may_request":
            return _("You wrote “{words}”, which may be meant for us. If so, send the request by itself.", words=words)
        case "taken_back":
            return _("You wrote “{words}”, so you may have changed your mind.", words=words)
        case "several_cards":
            return _("You wrote “{words}”, which could be more than one of your cards. Add the suit.", words=words)
        case "no_card_fits":
            return _("You wrote “{words}”, but you have no such card to use now.", words=words)
        case "card_count" if isinstance(scene.prompt, GiveThree):
            return _("You wrote “{words}”, but a gift is exactly three different cards.", words=words)
        case "card_count":
            return _("You wrote “{words}”, but it takes one card to play, and three to give.", words=words)
        case "pass_does_not_take":
            return _("You wrote “{words}”, but passing now would not take the parcel for you.", words=words)
        case "signature":
            return _("You wrote “{words}”, which may be part of your signature. Put a move first.", words=words)
        case "bad_order":
            return _("You wrote “{words}”, but only cards or a pass can follow the word “then”.", words=words)
        case "away_length":
            return _("You wrote “{words}”. Say how long you will be gone in hours, days or weeks.", words=words)
        case "may_resign":
            return _("You wrote “{words}”, but you have no seat here to resign.", words=words)
    return _("You wrote “{words}”, which we did not understand.", words=words)
