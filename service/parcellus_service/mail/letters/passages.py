"""The frame of a game's letter, and the passages that those letters share."""

from dataclasses import dataclass, replace

from ...games.views.game_view import SeatView
from ...wording import _, ngettext, pgettext
from ...wording.season_news import which_round
from ...wording.seats import name_or_you, player_name
from ..replies.talk_receipts import TalkReceipt
from .languages import with_other_languages
from .letter import (
    Block,
    Button,
    Buttons,
    Command,
    Commands,
    Heading,
    Letter,
    Link,
    Paragraph,
    Points,
    Score,
    Scores,
    Talk,
)
from .scene import Scene, company, game_name


@dataclass(frozen=True, slots=True)
class Option:
    """Something that the reader may do: `typed` in a reply, or `command` after `parcellus`."""

    purpose: str
    typed: str
    command: str
    in_game: bool = True


def game_letter(scene: Scene, subject: str, title: str, *blocks: Block) -> Letter:
    game = scene.game
    if game.shared and _sharing(scene)[0] not in blocks:
        blocks = (*blocks, *table_link(scene))
    if scene.reply_to and scene.player is None:
        blocks = with_other_languages(blocks)
    which = game_name(game)
    subtitle = f"{which} · {company(game)}" if game.title else company(game)
    if fixture := scene.fixture:
        subtitle = f"{which_round(fixture.club_name, fixture.season.name, fixture.round)} · {subtitle}"
        if fixture.season.finished_at is None or fixture.points is not None:
            which = _("“{club}”, round {round}", club=fixture.club_name, round=fixture.round)
    subject = _("{subject} · {game}", subject=subject, game=which)
    return Letter(subject, title, subtitle, blocks, _footer(scene), scene.token, asks_reply=bool(scene.reply_to))


def letter_with_talk(scene: Scene, subject: str, title: str, first: list[Block], last: list[Block]) -> Letter:
    """Between `first` and `last` come what the others have said, and what became of the reader's own talk."""
    lines = [_("{name} says: {text}", name=scene.names[it.seat], text=" ".join(it.text.split())) for it in scene.talk]
    lines += [line for receipt in scene.receipts for line in receipt_lines(receipt)]
    talk: list[Block] = [Heading(_("Table talk")), Talk(tuple(lines))] if lines else []
    if any(receipt.kept_back for receipt in scene.receipts):
        talk.append(Paragraph(why_kept_back()))
    return replace(
        game_letter(scene, subject, title, *first, *talk, *last, *table_link(scene)),
        echoed=tuple(text for receipt in scene.receipts for text in (receipt.passed_on, receipt.kept_back) if text),
        talk_up_to=max((message.id for message in scene.talk), default=0),
        receipts=tuple(receipt.id for receipt in scene.receipts),
    )


def receipt_lines(receipt: TalkReceipt) -> list[str]:
    lines = [_("We passed this on from you: “{text}”", text=receipt.passed_on)] if receipt.passed_on else []
    return lines + ([_("We did not pass this on: “{text}”", text=receipt.kept_back)] if receipt.kept_back else [])


def why_kept_back() -> str:
    return _(
        "We keep back whatever might give a card away, be private, or be meant for us, and the end of long talk. "
        "A line that starts with “say” goes to the others, cards and all."
    )


def options(scene: Scene, *offered: Option) -> Block:
    if address := scene.reply_to:
        return Buttons(tuple(button(it.purpose, it.typed, address) for it in offered))
    where = {True: f"--game {scene.game.id}", False: f"--url {scene.url}"}
    return Commands(
        tuple(
            Command(_("Run this {purpose}:", purpose=it.purpose), f"parcellus {it.command} {where[it.in_game]}")
            for it in offered
        )
    )


def button(purpose: str, typed: str, address: str) -> Button:
    return Button(_("Reply “{words}” {purpose}.", words=typed, purpose=purpose), typed, address)


def how_to_talk(scene: Scene) -> list[str]:
    if not (scene.reply_to and scene.can_talk):
        return []
    if scene.strangers:
        return [_("To talk to the others, start a line with “say”.")]
    return [_("Write to the others too, if you like. We pass it on, unless it names a card or looks private.")]


def news(scene: Scene) -> list[Block]:
    heading = _("From your last move on") if scene.game.own.last_move else _("So far")
    return [Heading(heading), Points(scene.news)] if scene.news else []


def scores(scene: Scene) -> list[Block]:
    game = scene.game
    by_place = sorted(game.seats, key=lambda seat: (scene.has_places and seat.stand_in, -seat.score))
    seats = game.seats if game.winner is None else by_place
    heading = (
        _("Scores, playing to {target}", target=game.rules.target) if game.status == "playing" else _("Final scores")
    )
    return [Heading(heading), Scores(tuple(_score(scene, seat) for seat in seats), game.rules.target)]


def table_link(scene: Scene) -> list[Block]:
    label = _("Replay the game") if scene.game.status == "finished" else _("Open the table")
    return [*_sharing(scene), *([Link(label, scene.link)] if scene.link else [])]


def sent_by(url: str) -> str:
    return _("Sent by the Parcellus server at {url}", url=url)


def _footer(scene: Scene) -> tuple[str, ...]:
    lines = []
    if scene.token and scene.game.status == "playing":
        lines.append(_("Keep this mail to yourself: whoever has it can see and play your cards."))
    elif scene.token:
        lines.append(_("Keep this mail to yourself: whoever has it can act for you in this game."))
    if scene.reply_to:
        lines[-1] += " " + _("Reply “help” for the rules and all that you can do, or “stop” to end all mail.")
    if scene.player is None:
        return (*lines, sent_by(scene.url))
    name = player_name(scene.player.name)
    return (*lines, _("You are {name} on the Parcellus server at {url}", name=name, url=scene.url))


def _sharing(scene: Scene) -> list[Block]:
    if not scene.game.shared:
        return []
    shared = _("This game is shared: anyone with its watch link can follow it, and sees every card once it is over.")
    may_end = scene.link and scene.game.watch_url
    return [Paragraph(f"{shared} " + _("You can end that by the link below.") if may_end else shared)]


def _score(scene: Scene, seat: SeatView) -> Score:
    game, notes = scene.game, []
    if seat.seat == game.winner and not seat.stand_in:
        notes.append(pgettext("beside a score", "winner"))
    if game.status == "playing" and game.deal and game.deal.phase == "playing":
        notes += [pgettext("beside a score", "{n} in hand", n=seat.cards_held), _towards_bonus(scene, seat)]
    if seat.resigned:
        notes.append(pgettext("beside a score", "resigned"))
    elif seat.stand_in:
        notes.append(pgettext("beside a score", "with the stand-in"))
    elif seat.away_until:
        notes.append(pgettext("beside a score", "on a break until {time}", time=scene.moment(seat.away_until)))
    own = seat.seat == game.own.seat
    return Score(name_or_you(scene.names, seat.seat, game.own.seat), seat.score, ", ".join(notes), own)


def _towards_bonus(scene: Scene, seat: SeatView) -> str:
    match scene.game.rules.bonus:
        case "most_cards":
            return ngettext("{n} card taken", "{n} cards taken", seat.cards_taken)
        case "most_parcels":
            return ngettext("{n} parcel taken", "{n} parcels taken", seat.parcels_taken)
        case "largest_parcel":
            return pgettext("beside a score", "largest parcel {n}", n=seat.largest_parcel)
