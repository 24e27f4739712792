"""The letters of a game under way: a turn, its reminder, a missed turn, and talk that has waited."""

from datetime import timedelta

from parcellus_engine.rules.prompt import GiveThree, PlayOrPass

from ...games.clocks.extensions import DeadlineMoved
from ...games.clocks.setting_back import ClockSetBack
from ...games.clocks.timeouts import Missed, Reminder, SeatTakenOver, TimeRanOut
from ...games.notify import YourTurn
from ...games.talk.mailing import TalkWaiting
from ...wording import _, ngettext, pgettext
from ...wording.cards import with_sign
from ...wording.formats import all_of
from .asking import asking, asking_again, returning
from .declaring import seat_letter
from .letter import Block, Callout, Letter, Paragraph
from .passages import Option, game_letter, how_to_talk, letter_with_talk, news, options, scores, table_link
from .rules_in_brief import how_it_goes
from .scene import Scene
from .stakes import introduction, no_longer_counts, not_held, offer_to_sit_out


@seat_letter(YourTurn)
def turn_letter(scene: Scene, details: YourTurn) -> Letter:
    title = _("Your turn to give") if isinstance(scene.prompt, GiveThree) else _("Your turn")
    return _of_turn(scene, _wanted(scene), title, [], news(scene))


@seat_letter(Reminder)
def reminder_letter(scene: Scene, details: Reminder) -> Letter:
    if scene.game.deal is None:
        host = scene.names[0]
        waits = Paragraph(
            _("{name} is still waiting to hear whether you will play Parcellus, a card game for three.", name=host)
        )
        once = Paragraph(_("We will not remind you again."))
        subject = _("Reminder. {subject}", subject=_("{name} invites you to play", name=host))
        return game_letter(scene, subject, _("Will you play?"), waits, *asking(scene), once, *table_link(scene))
    warning = Paragraph(_("Your time is running out. When it does, a stand-in makes this move for you."))
    subject = _("Reminder. {subject}", subject=_wanted(scene))
    return _of_turn(scene, subject, _("Still your turn"), [warning], news(scene))


@seat_letter(DeadlineMoved)
def deadline_moved_letter(scene: Scene, details: DeadlineMoved) -> Letter:
    earlier = Paragraph(_("Your absence is shorter than it was, so this turn ends earlier than we last wrote."))
    subject = _("New deadline. {subject}", subject=_wanted(scene))
    return _of_turn(scene, subject, _("Your deadline has moved"), [earlier], [])


@seat_letter(ClockSetBack)
def clock_set_back_letter(scene: Scene, details: ClockSetBack) -> Letter:
    why = Paragraph(_("The server's clock has been set back. Go by the deadline here, not by that of an older mail."))
    subject = _("Check your deadline. {subject}", subject=_wanted(scene))
    return _of_turn(scene, subject, _("Still your turn"), [why], [])


@seat_letter(Missed)
def missed_letter(scene: Scene, details: Missed) -> Letter:
    away = Option(
        pgettext("Reply “…” …", "to hold your clocks for a week"),
        pgettext("reply word", "away 1 week"),
        "away 7d",
        in_game=False,
    )
    too_long = not_held(scene, scene.now + timedelta(weeks=1))
    blocks: list[Block] = [
        Callout(_what_the_stand_in_did(details)),
        Paragraph(_("The seat is still yours. If you miss the next turn too, the stand-in plays on until you return.")),
        Paragraph(" ".join(too_long)) if too_long else options(scene, away),
    ]
    subject = _("Your time ran out, so a stand-in moved for you")
    return letter_with_talk(scene, subject, _("Your time ran out"), blocks, [])


@seat_letter(SeatTakenOver)
def stand_in_letter(scene: Scene, details: SeatTakenOver) -> Letter:
    paused = [_("Nobody else is playing, so the game waits.")] if scene.game.paused else []
    rest = [_what_the_stand_in_did(details), *paused, _("We will not write of your turns until you return.")]
    blocks: list[Block] = [
        Callout(_("You missed two turns in a row, so a stand-in now has your seat.")),
        Paragraph(" ".join(rest)),
        *returning(scene),
        *offer_to_sit_out(scene),
    ]
    title = _("A stand-in has your seat")
    return letter_with_talk(scene, title, title, blocks, scores(scene))


@seat_letter(TalkWaiting, of_open_turn=True)
def talk_letter(scene: Scene, details: TalkWaiting) -> Letter | None:
    if not scene.talk:
        return None
    speakers = dict.fromkeys(scene.names[message.seat] for message in scene.talk)
    title = ngettext("A message from {names}", "Messages from {names}", len(scene.talk), names=all_of(speakers))
    last: list[Block] = []
    if scene.prompt:
        # People reply to their newest mail, so this one can carry the move too.
        last = [Paragraph(" ".join([_("It is still your turn."), *how_to_talk(scene)])), *asking_again(scene)]
    elif scene.reply_to:
        plain = _("Reply to answer. We pass it on to the others, unless it names a card or looks private.")
        last = [Paragraph(_("To answer, reply with a line that starts with “say”.") if scene.strangers else plain)]
    return letter_with_talk(scene, title, title, [], last)


def _of_turn(scene: Scene, subject: str, title: str, why: list[Block], story: list[Block]) -> Letter:
    """Any of these may be the first mail that a season's game sends."""
    rules = how_it_goes(scene.game.rules) if scene.new_to_the_game else []
    first = [*introduction(scene), *no_longer_counts(scene), *why, *asking(scene)]
    return letter_with_talk(scene, subject, title, first, [*rules, *story, *scores(scene)])


def _wanted(scene: Scene) -> str:
    match scene.prompt:
        case GiveThree(receiver=receiver):
            return _("Your turn to give three cards to {name}", name=scene.names[receiver])
        case PlayOrPass(pass_takes=True, worth=worth):
            return ngettext("Your turn: {n} point is yours to take", "Your turn: {n} points are yours to take", worth)
        case PlayOrPass(top):
            return _("Your turn, with {card} on top", card=with_sign(top))
    raise ValueError("there is no turn to tell of")


def _what_the_stand_in_did(details: TimeRanOut) -> str:
    cards = all_of(map(with_sign, details.cards))
    if details.did:
        return _("A stand-in {did} for you.", did=details.did)
    if details.move == "give":
        return _("A stand-in gave {cards} for you.", cards=cards)
    return (
        _("A stand-in played {card} for you.", card=cards)
        if details.move == "play"
        else _("A stand-in passed for you.")
    )
