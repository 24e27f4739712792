"""The letters at the two ends of a game: the invitation, and the result."""

from dataclasses import replace

from ...games.notify import GameEnded, Invitation
from ...links import without_links
from ...wording import _, ngettext, pgettext
from ...wording.formats import exactly
from ...wording.ratings import own_placing
from ...wording.seats import who_won
from .asking import asking
from .declaring import seat_letter
from .letter import Block, Callout, Letter, Paragraph, Talk
from .passages import Option, game_letter, letter_with_talk, news, options, scores, table_link
from .rules_in_brief import how_it_goes
from .scene import Scene, game_name
from .stakes import what_it_brought

# Turns that need a decision from one player in a game to 30 points, with and without `auto_pass`.
# From `benchmarks/mails.py`.
_MAILS_TO_30 = {True: 15, False: 28}


@seat_letter(Invitation)
def invitation_letter(scene: Scene, details: Invitation) -> Letter:
    game, host = scene.game, scene.names[0]
    note = [" ".join(without_links(message.text).split()) for message in scene.talk]
    said = tuple(_("{name} says: {text}", name=host, text=text) for text in note if text)
    practice = _("This is a practice game: whoever started it fixed the deals, and may know every card.")
    letter = game_letter(
        scene,
        "",
        _("{name} asks for a rematch", name=host)
        if game.asks_for_rematch
        else _("{name} invites you to play", name=host),
        *([Talk(said)] if said else []),
        Paragraph(" ".join(what_to_expect(scene))),
        *([Callout(practice)] if game.practice else []),
        *asking(scene),
        *how_it_goes(game.rules),
        *table_link(scene),
    )
    subject = _("{name} invites you to a game of Parcellus", name=host)
    if game.asks_for_rematch:
        subject = _("{name} asks for a rematch at Parcellus", name=host)
    if game.rated and game.asks_for_rematch:
        subject = _("{name} asks for a rated rematch at Parcellus", name=host)
    elif game.rated:
        subject = _("{name} invites you to a rated game of Parcellus", name=host)
    if game.practice:
        subject = _("{name} invites you to a practice game of Parcellus", name=host)
    if game.title:
        subject = _("{subject} · {game}", subject=subject, game=game_name(game))
    return replace(letter, subject=subject, talk_up_to=max((message.id for message in scene.talk), default=0))


@seat_letter(GameEnded)
def game_over_letter(scene: Scene, details: GameEnded) -> Letter:
    game = scene.game
    if game.winner is None:
        subject = title = _("The game is off")
    elif game.seats[game.winner].stand_in and scene.has_places:
        title = own_placing(game.seats, game.own.seat)
        subject = _("Game over: {result}", result=title)
    elif game.seats[game.winner].stand_in:
        title = who_won(scene.names, game.winner, game.own.seat, by_stand_in=True)
        subject = _("Game over: {result}", result=title)
    elif game.winner == game.own.seat:
        points = game.seats[game.winner].score
        subject = ngettext("Game over: You won with {n} point", "Game over: You won with {n} points", points)
        title = _("You won")
    else:
        name, points = scene.names[game.winner], game.seats[game.winner].score
        subject = ngettext(
            "Game over: {name} won with {n} point", "Game over: {name} won with {n} points", points, name=name
        )
        title = _("{name} won", name=name)
    return letter_with_talk(scene, subject, title, result(scene), news(scene))


def result(scene: Scene) -> list[Block]:
    if scene.game.deal is None:
        return []
    return [*what_it_brought(scene), *scores(scene), offer_rematch(scene)]


def offer_rematch(scene: Scene) -> Block:
    return options(scene, Option(rematch_purpose(scene), pgettext("reply word", "again"), "again"))


def rematch_purpose(scene: Scene) -> str:
    if scene.game.season and scene.game.rated:
        return pgettext("Reply “…” …", "for a rated rematch with the same players and rules, outside the season")
    if scene.game.season:
        return pgettext("Reply “…” …", "for a rematch with the same players and rules, outside the season")
    if scene.game.rated:
        return pgettext("Reply “…” …", "for a rated rematch with the same players and rules")
    return pgettext("Reply “…” …", "for a rematch with the same players and rules")


def what_to_expect(scene: Scene) -> list[str]:
    game = scene.game
    target, auto_pass = game.rules.target, scene.player.auto_pass if scene.player else True
    mails = max(2, round(_MAILS_TO_30[auto_pass] * target / 30))
    by_mail = scene.reply_to and not scene.player
    return [
        ngettext(
            "Parcellus is a card game for three, and this one is a race to {n} point.",
            "Parcellus is a card game for three, and this one is a race to {n} points.",
            target,
        ),
        *([_("You play by replying with a word or two, and need neither account nor app.")] if by_mail else []),
        ngettext(
            "Expect about {n} mail, one for each turn that needs you.",
            "Expect about {n} mails, one for each turn that needs you.",
            mails,
        ),
        _("You have {time} for each.", time=exactly(game.turn_seconds))
        if game.turn_seconds
        else _("Turns are not timed."),
    ]
