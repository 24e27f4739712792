"""The mail that answers a reply."""

from dataclasses import dataclass, replace

from ...wording.guide import guide
from .ends import answering, result
from .letter import Block, Callout, Heading, Letter, Paragraph, Points
from .scene import Scene, game_letter
from .turns import deal_in_play

_WORDS = (
    "(9C 10H JS) gives three cards",
    "(KC) plays that card",
    "(pass) plays nothing this time",
    "(KC then 9C) also leaves an order for this parcel",
    "(pass all) sits this parcel out",
    "(cancel) withdraws your order",
    "(away 7d) holds your clocks",
    "(back) takes your seat from the stand-in",
    "(resign) leaves the game for good",
    "(again) asks for a rematch",
    "(status) shows the game",
    "(name Jo) changes what you are called",
    "(stop) ends all mail from us",
)


@dataclass(frozen=True, slots=True)
class Answer:
    """Kept in the notice until it is sent, so the game is shown as it stands then."""

    title: str
    # The first is the one not to miss.
    says: list[str]
    shows_game: bool = False
    shows_rules: bool = False
    # The reply did nothing.
    failed: bool = False
    # The last mail before `stop` takes hold.
    farewell: bool = False
    # Its reader has lost the seat, so it shows no game and asks for no reply.
    seatless: bool = False


def answer_letter(scene: Scene, answer: Answer) -> Letter:
    blocks = _said(answer)
    if answer.shows_rules:
        blocks += [Heading("What you can reply"), Points(_WORDS)]
        for section in guide(scene.game.rules):
            blocks += [Heading(section.title), *map(Paragraph, section.paragraphs)]
    if answer.shows_game:
        blocks += _standing(scene)
    if answer.farewell:
        scene = replace(scene, reply_to=None, own_name=None, link=None)
    subject = f"{answer.title} (Parcellus {scene.game.id} #{scene.game.seq})"
    return game_letter(scene, subject, answer.title, *blocks)


def seatless_letter(answer: Answer, url: str) -> Letter:
    footer = (f"From the Parcellus server at {url}",)
    return Letter(f"{answer.title} (Parcellus)", answer.title, "About your invitation", tuple(_said(answer)), footer)


def _said(answer: Answer) -> list[Block]:
    return [*map(Callout, answer.says[:1]), *map(Paragraph, answer.says[1:])]


def _standing(scene: Scene) -> list[Block]:
    game = scene.game
    if game.status == "playing" and game.deal:
        return deal_in_play(scene, game.deal)
    if game.status != "waiting":
        return result(scene)
    return answering(scene) if game.own.turn else [Paragraph("The cards are dealt once every seat is taken.")]
