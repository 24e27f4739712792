"""The mail that answers a reply."""

from dataclasses import dataclass, replace

from ...addresses import address_key
from ...games.store.card_table import load_table
from ...notices.claims import Notice
from ...notices.kinds import NoticeKind
from ...storage.store import Transaction
from ...wording.guide import guide
from .declaring import letter
from .ends import answering, result
from .letter import Block, Callout, Heading, Letter, Paragraph, Points
from .scene import Scene, game_letter, scene_for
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


@dataclass(frozen=True)
class AnswerNotice(NoticeKind):
    name = "answer"
    goes_first = True
    answer: Answer
    in_reply_to: str | None = None

    @property
    def is_farewell(self) -> bool:
        return self.answer.farewell


@letter(AnswerNotice)
def answer_letter(tx: Transaction, notice: Notice, details: AnswerNotice) -> Letter | None:
    (game_id, seat), answer = notice.place, details.answer
    table = load_table(tx, game_id)
    if answer.seatless:
        written = _without_a_seat(answer, tx.settings.public_url)
    elif table.chairs[seat].replies_from == address_key(notice.address):
        turn = table.game.turns[seat] if answer.shows_game else None
        written = _to_the_seat(scene_for(tx, table, seat, notice.address, turn), answer)
    else:
        return None
    return replace(written, is_answer=True, in_reply_to=details.in_reply_to)


def _to_the_seat(scene: Scene, answer: Answer) -> Letter:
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


def _without_a_seat(answer: Answer, url: str) -> Letter:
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
