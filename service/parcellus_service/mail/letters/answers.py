"""The letter that answers a reply, and what it shows of the game. `outcomes` and `questions` have its words."""

from dataclasses import replace
from datetime import timedelta

import msgspec

from ...addresses import address_key, reply_address
from ...games.seat_tokens import token_for
from ...games.store.card_table import CardTable, load_table
from ...notices.claims import Notice
from ...players.player import owner_of
from ...storage.store import Transaction
from ...wording import _, pgettext
from ..replies.outcomes import Answer, FirstReleaseAnswer, Outcome, StartQuestion, TalkOutcome
from ..replies.talk_receipts import TalkReceipt
from .asking import asking, asking_again, before_the_deal, seats_to_be_taken
from .declaring import letter
from .ends import offer_rematch, result, what_to_expect
from .help import help_blocks, list_of_games
from .languages import with_other_languages
from .letter import Block, Callout, Heading, Letter, Paragraph, Talk
from .outcomes import about_mail, what_was_done
from .passages import (
    Option,
    game_letter,
    letter_with_talk,
    news,
    options,
    receipt_lines,
    scores,
    sent_by,
    why_kept_back,
)
from .questions import ask, what_was_unclear
from .rules_in_brief import how_it_goes
from .scene import Scene, scene_for
from .stakes import not_held, offer_to_sit_out, what_it_brought

# After these a turn that opens gets a mail of its own, so the answer does not ask for it.
_LEADS_ON = ("moved", "joined", "declined", "resigned", "seat_back", "started", "filled")


@letter(StartQuestion)
@letter(Answer)
def answer_letter(tx: Transaction, notice: Notice, details: Answer) -> Letter | None:
    (game_id, seat), outcome = notice.place, details.outcome
    table = load_table(tx, game_id)
    has_seat = table.chairs[seat].replies_from == address_key(notice.address)
    if not has_seat and not _had_seat(tx, notice):
        return None
    if about := about_mail(outcome, has_games=notice.player_id is not None, has_seat=has_seat):
        written = _about_mail(tx, notice, outcome, *about)
    elif has_seat:
        written = _about_the_game(tx, notice, table, details)
    else:
        return None
    talk = details.talk or TalkOutcome()
    return replace(
        written,
        blocks=(*written.blocks, *_last_answer(details)),
        is_answer=True,
        in_reply_to=details.in_reply_to,
        echoed=(*written.echoed, *filter(None, (outcome.words, talk.passed_on, talk.kept_back))),
    )


@letter(FirstReleaseAnswer)
def first_release_letter(tx: Transaction, notice: Notice, details: FirstReleaseAnswer) -> Letter | None:
    (game_id, seat), answer = notice.place, details.answer
    table, said = load_table(tx, game_id), [Paragraph(text) for text in answer.says]
    if answer.seatless or answer.farewell:
        written = Letter(
            answer.title, answer.title, _("About your mail"), tuple(said), (sent_by(tx.settings.public_url),)
        )
    elif table.chairs[seat].replies_from == address_key(notice.address):
        scene = scene_for(tx, table, seat, notice.address, table.game.turns[seat] if answer.shows_game else None)
        shown = [*(help_blocks(scene) if answer.shows_rules else []), *(_standing(scene) if answer.shows_game else [])]
        written = game_letter(scene, answer.title, answer.title, *said, *shown)
    else:
        return None
    return replace(written, is_answer=True, in_reply_to=details.in_reply_to)


def _had_seat(tx: Transaction, notice: Notice) -> bool:
    """Unless its player has been blocked since, or has given the address up."""
    owner = owner_of(tx, notice.address)
    return notice.player_id is None or (owner is not None and owner.id == notice.player_id and not owner.blocked)


def _about_mail(tx: Transaction, notice: Notice, outcome: Outcome, title: str, says: list[str]) -> Letter:
    """It shows nothing of the game, since its reader may have lost the seat."""
    game_id, seat = notice.place
    token = token_for(tx, game_id, seat, None, notice.address, question=_stored_question(outcome))
    blocks: list[Block] = [*map(Callout, says[:1]), *map(Paragraph, says[1:])]
    if outcome.question:
        blocks += ask(outcome.question, reply_address(tx.settings.mail_address, token))
    if outcome.what == "unclear" and notice.player_id is None:
        blocks = list(with_other_languages(tuple(blocks)))
    footer = (sent_by(tx.settings.public_url),)
    return Letter(
        _("{subject} · Parcellus", subject=title), title, _("About your mail"), tuple(blocks), footer, token, True
    )


def _about_the_game(tx: Transaction, notice: Notice, table: CardTable, details: Answer) -> Letter:
    outcome, seat = details.outcome, notice.place[1]
    # A move that was likely is of the turn in which it was typed. Should that have ended, there is nothing to ask.
    if outcome.question and outcome.question.move and table.game.turns[seat] != notice.turn:
        outcome = msgspec.structs.replace(outcome, question=None, late=True)
    question = outcome.question
    asks_turn = outcome.what not in _LEADS_ON and (question is None or question.move is not None)
    turn = table.game.turns[seat] if asks_turn else None
    scene = scene_for(tx, table, seat, notice.address, turn, _stored_question(outcome))
    words = what_was_unclear if outcome.what == "unclear" else what_was_done
    title, says = words(scene, outcome)
    if outcome.what == "no_move" and details.talk:
        title = _("Passed on") if details.talk.passed_on else _("Not passed on")
    blocks: list[Block] = [*map(Callout, says[:1]), *map(Paragraph, says[1:])]
    blocks += ask(question, scene.reply_to) if question and scene.reply_to else []
    blocks += _what_became_of_talk(details.talk, outcome.words)
    if details.talk and details.talk.of_absence and scene.player and not table.game.over:
        blocks += _how_to_be_away(scene)
    if outcome.what == "resigned" and table.game.over:
        # Whoever has ended the game so gets no other last mail.
        blocks += what_it_brought(scene)
    if outcome.what == "resigned":
        blocks += offer_to_sit_out(scene)
    if outcome.what == "no_move":
        blocks += _instead(scene, details.talk)
    if outcome.what in ("filled", "may_fill") and scene.game.status == "waiting":
        blocks += seats_to_be_taken(scene)
    if question is None and _may_be_lost(outcome, details.talk):
        blocks += before_the_deal(scene)
    if outcome.what == "language_set" and turn and scene.game.status == "waiting":
        # Its reader may have understood nothing of the invitation.
        invites = Heading(_("{name} invites you to play", name=scene.names[0]))
        blocks += [invites, Paragraph(" ".join(what_to_expect(scene)))]
        return letter_with_talk(scene, title, title, [*blocks, *asking(scene)], how_it_goes(scene.game.rules))
    if outcome.what in ("status", "table_changed", "language_set"):
        rest = [*news(scene), *(scores(scene) if scene.game.status == "playing" else [])]
        return letter_with_talk(scene, title, title, [*blocks, *_standing(scene)], rest)
    if turn and outcome.what != "games":
        blocks += [
            *([] if outcome.did_nothing and outcome.what != "no_move" else [_still_open(scene)]),
            *asking_again(scene),
        ]
    if outcome.what == "help":
        blocks += help_blocks(scene)
    elif outcome.what == "games":
        assert scene.player is not None
        blocks += list_of_games(tx, scene.player, notice.address)
    return game_letter(scene, title, title, *blocks)


def _instead(scene: Scene, talk: TalkOutcome | None) -> list[Block]:
    """What a reply that did nothing in the game may have been after."""
    game = scene.game
    if game.status == "finished":
        return [offer_rematch(scene)]
    if game.status == "playing" and not scene.prompt and talk and talk.kept_back:
        return [Paragraph(_("It is not your turn, and a move that has been made cannot be taken back."))]
    return []


def _how_to_be_away(scene: Scene) -> list[Block]:
    says = Paragraph(_("What you wrote sets no absence. If you will be away, say for how long."))
    if too_long := not_held(scene, scene.now + timedelta(weeks=1)):
        return [says, Paragraph(" ".join(too_long))]
    purpose, typed = pgettext("Reply “…” …", "to hold your clocks for a week"), pgettext("reply word", "away 1 week")
    return [says, options(scene, Option(purpose, typed, "away 7d", in_game=False))]


def _may_be_lost(outcome: Outcome, talk: TalkOutcome | None) -> bool:
    only_talked = outcome.what == "no_move" and talk is not None and not talk.kept_back
    return outcome.what in ("declined", "filled") or (outcome.did_nothing and not only_talked)


def _still_open(scene: Scene) -> Block:
    return Paragraph(_("It is your turn.") if scene.game.deal else _("The invitation is still open."))


def _standing(scene: Scene) -> list[Block]:
    return asking(scene) if scene.game.status in ("waiting", "playing") else result(scene)


def _what_became_of_talk(talk: TalkOutcome | None, unclear_words: str) -> list[Block]:
    if talk is None:
        return []
    # The words of an unclear reply have been shown already.
    kept_back = "" if talk.kept_back in unclear_words and not talk.refusal else talk.kept_back
    lines = receipt_lines(TalkReceipt("", talk.passed_on, kept_back))
    why: list[Block] = [Paragraph(talk.refusal or why_kept_back())] if kept_back else []
    return [Talk(tuple(lines)), *why] if lines else []


def _last_answer(details: Answer) -> list[Block]:
    match details.last:
        case "to_these_words":
            return [Paragraph(_("This is the fifth time that we got these words, and the last that we answer them."))]
        case "of_turn":
            return [Paragraph(_("For now we will answer no more replies that do nothing. A clear one still counts."))]
        case "today":
            return [Paragraph(_("We will confirm no more requests about this game today, but they still count."))]
        case "talk_today":
            return [Paragraph(_("We still pass on what you write, but today we will not confirm it each time."))]
    return []


def _stored_question(outcome: Outcome) -> str | None:
    return msgspec.json.encode(outcome.question).decode() if outcome.question else None
