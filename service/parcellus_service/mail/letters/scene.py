"""All that a game's letter may draw on, and the passages that those letters share."""

from dataclasses import dataclass

from parcellus_engine.rules.prompt import Prompt

from ...addresses import reply_address
from ...games.seat_tokens import link_for, token_for
from ...games.store.card_table import CardTable
from ...games.views.game_view import GameView, SeatView, game_view, prompt_view
from ...games.views.history import events_seen
from ...games.views.viewer import Viewer
from ...storage.store import Transaction
from ...wording.english import counted
from ...wording.formats import all_of, long_moment
from ...wording.seats import seat_names
from ...wording.story import Audience, tell
from .letter import (
    Block,
    Choice,
    Choices,
    Heading,
    Letter,
    Link,
    Paragraph,
    Points,
    Replies,
    Reply,
    Score,
    Scores,
    shown,
)

_MOST_NEWS = 40


@dataclass(frozen=True, slots=True)
class Scene:
    game: GameView
    prompt: Prompt | None
    names: tuple[str, ...]
    news: tuple[str, ...]
    # None for someone who is invited and has no player yet.
    own_name: str | None
    auto_pass: bool
    time_zone: str | None
    url: str
    token: str | None
    link: str | None
    # None when a reply would not be read, so that the letter does not ask for one.
    reply_to: str | None

    @property
    def others(self) -> str:
        return all_of([name for seat, name in enumerate(self.names) if seat != self.game.own.seat])


@dataclass(frozen=True, slots=True)
class Option:
    """Something that the player may do: `typed` in a reply, or `command` after `parcellus`."""

    label: str
    typed: str
    command: str
    in_game: bool = True


def scene_for(tx: Transaction, table: CardTable, seat: int, address: str, turn: int | None) -> Scene:
    """A reply to its letter can move in `turn`."""
    viewer, chair = Viewer(seat), table.chairs[seat]
    game = game_view(table, viewer)
    audience = Audience(seat, seat_names(game.names), shown)
    # An address that a player has only claimed gets no token, or its real owner could be drawn into that account.
    token = token_for(tx, table.id, seat, turn, address) if chair.replies_from else None
    return Scene(
        game=game,
        prompt=prompt_view(table, viewer),
        names=tuple(audience.names),
        news=tuple(tell(facts, audience) for facts in events_seen(tx, table, viewer, game.own.last_move)),
        own_name=chair.player.name if chair.player else None,
        auto_pass=chair.player.auto_pass if chair.player else True,
        time_zone=chair.player.time_zone if chair.player else None,
        url=tx.settings.public_url,
        token=token,
        link=link_for(tx, table.id, seat, address) if token else None,
        reply_to=reply_address(tx.settings.mail_address, token) if token and tx.settings.takes_replies else None,
    )


def game_letter(scene: Scene, subject: str, title: str, *blocks: Block) -> Letter:
    game = scene.game
    power = "see and play these cards" if game.status == "playing" else "act for you in this game"
    footer = [f"Keep this mail to yourself: whoever has it can {power}."] if scene.token else []
    if scene.reply_to:
        footer.append("You can also reply (status) to see the game, (help) for the rules, or (stop) to end all mail.")
    elif scene.own_name:
        footer.append("To turn these mails off, run: parcellus set notify_email off")
    footer.append(f"{f'You are {scene.own_name} on' if scene.own_name else 'From'} the Parcellus server at {scene.url}")
    subtitle = f"{'Practice game' if game.practice else 'Game'} {game.id} with {scene.others}"
    if scene.link:
        label = "Replay the game" if game.status == "finished" else "Open the table"
        blocks = (Link(label, scene.link), *blocks)
    return Letter(subject, title, subtitle, blocks, tuple(footer), scene.token, asks_reply=bool(scene.reply_to))


def options(scene: Scene, *offered: Option) -> list[Block]:
    if scene.reply_to:
        replies = Replies(tuple(Reply(option.label, option.typed) for option in offered), scene.reply_to)
        return [Paragraph("Reply with what is in the brackets, and leave the brackets out."), replies]
    where = {True: f"--game {scene.game.id}", False: f"--url {scene.url}"}
    return [Choices(tuple(Choice(it.label, f"parcellus {it.command} {where[it.in_game]}") for it in offered))]


def news(scene: Scene) -> list[Block]:
    heading = "Since your last move" if scene.game.own.last_move else "So far"
    # After a stand-in has played for long, the whole story would bury the turn.
    told = scene.news if len(scene.news) <= _MOST_NEWS else ("…", *scene.news[-_MOST_NEWS:])
    return [Heading(heading), Points(told)] if told else []


def scores(scene: Scene) -> list[Block]:
    game = scene.game
    seats = sorted(game.seats, key=lambda seat: -seat.score) if game.winner is not None else game.seats
    rows = tuple(_score(scene, seat) for seat in seats)
    heading = f"Scores, playing to {game.rules.target}" if game.status == "playing" else "Final scores"
    return [Heading(heading), Scores(rows, game.rules.target)]


def _score(scene: Scene, seat: SeatView) -> Score:
    game = scene.game
    note = "winner" if seat.seat == game.winner else ""
    if game.status == "playing" and game.deal and game.deal.phase == "playing":
        note = f"{seat.cards_held} in hand, {_towards_bonus(scene, seat)}"
    if seat.stand_in:
        note = ", ".join(filter(None, [note, "resigned" if seat.resigned else "stand-in playing"]))
    elif seat.away_until:
        note = ", ".join(filter(None, [note, f"on a break until {long_moment(seat.away_until, scene.time_zone)}"]))
    own = seat.seat == game.own.seat
    return Score("You" if own else scene.names[seat.seat], seat.score, note, own)


def _towards_bonus(scene: Scene, seat: SeatView) -> str:
    return {
        "most_cards": f"{counted(seat.cards_taken, 'card')} taken",
        "most_parcels": f"{counted(seat.parcels_taken, 'parcel')} taken",
        "largest_parcel": f"largest parcel {seat.largest_parcel}",
    }[scene.game.rules.bonus]
