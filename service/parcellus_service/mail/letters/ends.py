"""The mail at the two ends of a game: the invitation, and the result."""

from ...games.notify import GameEnded, Invitation
from ...wording.english import counted
from ...wording.formats import exactly, long_moment
from .declaring import seat_letter
from .letter import Block, Callout, Faces, Heading, Letter, Paragraph, Points, shown
from .scene import Option, Scene, game_letter, news, options, scores

# Turns that need a decision from one player in a game to 30 points, with and without `auto_pass`.
# From `benchmarks/mails.py`.
_MAILS_TO_30 = {True: 15, False: 28}
_CLIMB = {"any_higher": "a higher card", "next_higher": "the next higher card"}
_BONUS = {"most_cards": "the most cards", "most_parcels": "the most parcels", "largest_parcel": "the largest parcel"}
_PRACTICE = "This is a practice game: whoever started it fixed the deals, and may know every card."


@seat_letter(Invitation)
def invitation_letter(scene: Scene, details: Invitation) -> Letter:
    game, host = scene.game, scene.names[0]
    rules = game.rules
    mails = max(2, round(_MAILS_TO_30[scene.auto_pass] * rules.target / 30))
    pace = f"You have {exactly(game.turn_seconds)} for each." if game.turn_seconds else "Turns are not timed."
    how = (
        f"Each deal gives you six cards, and you hand three of them to {_neighbour(scene)}.",
        f"A card is turned up to start a pile, the parcel. In turn, each of you adds {_CLIMB[rules.climb]} of the "
        "same colour, or passes. A nine goes on an ace.",
        "Once everyone has passed, the parcel is taken, usually by whoever put down its top card. "
        f"It scores a point a card, and 3 for {shown('JH')}.",
        f"Taking {_BONUS[rules.bonus]} in a deal earns a bonus of 6.",
    )
    by_mail = " You play by replying with a word or two, and need neither account nor app." if scene.reply_to else ""
    return game_letter(
        scene,
        f"{host} invites you to a {'practice ' * game.practice}game of Parcellus ({game.id})",
        f"{host} invites you to play",
        Paragraph(f"Parcellus is a card game for three, and this one is a race to {counted(rules.target, 'point')}."),
        *([Callout(_PRACTICE)] if game.practice else []),
        Paragraph(f"Expect about {mails} mails, one for each turn that needs you. {pace}{by_mail}"),
        *answering(scene),
        Heading("The ranks, from low to high"),
        Faces(("9H", "10D", "JH", "QD", "KH", "AD")),
        Heading("How it goes"),
        Points(how),
    )


def answering(scene: Scene) -> list[Block]:
    blocks: list[Block] = [Heading("How to answer")]
    if scene.token is None:
        blocks.append(Paragraph("This address is not confirmed yet, so the answer cannot come by mail."))
    elif not (scene.reply_to or scene.own_name):
        return [*blocks, Paragraph("Open the table, above, to join or to turn it down.")]
    blocks += options(
        scene,
        Option("Join the game", "yes", "accept"),
        Option("Turn it down", "no", "decline"),
        Option("Read the full rules", "help", "rules"),
    )
    turn = scene.game.own.turn
    return [
        *blocks,
        *(
            [Paragraph(f"Please answer by {long_moment(turn.deadline, scene.time_zone)}.")]
            if turn and turn.deadline
            else []
        ),
    ]


@seat_letter(GameEnded)
def game_over_letter(scene: Scene, details: GameEnded) -> Letter:
    game = scene.game
    if game.winner is None:
        return game_letter(scene, f"The game is off (Parcellus {game.id})", "The game is off", *result(scene))
    winner = "You" if game.winner == game.own.seat else scene.names[game.winner]
    points = counted(game.seats[game.winner].score, "point")
    return game_letter(
        scene,
        f"Game over: {winner} won with {points} (Parcellus {game.id})",
        f"{winner} won",
        *result(scene),
    )


def result(scene: Scene) -> list[Block]:
    if scene.game.deal is None:
        return news(scene)
    rematch = options(scene, Option("Same players, same rules", "again", "again"))
    return [*scores(scene), *news(scene), Heading("One more game?"), *rematch]


def _neighbour(scene: Scene) -> str:
    return "the player on your left" if scene.game.rules.giving == "left" else "a neighbour, left and right by turns"
