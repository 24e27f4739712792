"""Finding the words for a notice at the moment of sending, or that it has lost its point."""

from ...addresses import address_key
from ...games.clocks.extensions import make_up_for_mail
from ...games.seat_tokens import link_for, token_for
from ...games.store.card_table import CardTable, load_table
from ...games.views.game_view import game_view, prompt_view
from ...games.views.history import events_seen
from ...games.views.viewer import Viewer
from ...notices.claims import Notice
from ...players.codes import code_to_send
from ...players.player import get_player
from ...storage.store import Transaction
from ...wording.seats import seat_names
from ...wording.story import Audience, tell
from ..letters.absences import missed_letter, stand_in_letter
from ..letters.answers import Answer, answer_letter, seatless_letter
from ..letters.codes import confirmation_letter, login_letter
from ..letters.ends import game_over_letter, invitation_letter
from ..letters.letter import Letter, shown
from ..letters.scene import Scene
from ..letters.turns import reminder_letter, turn_letter
from ..letters.webhooks import webhook_off_letter
from .message import reply_address

_LETTERS = {
    "invitation": invitation_letter,
    "turn": turn_letter,
    "reminder": reminder_letter,
    "game_over": game_over_letter,
}


def compose(tx: Transaction, notice: Notice) -> Letter | None:
    if notice.kind == "webhook_off" and notice.player_id:
        return webhook_off_letter(
            get_player(tx, notice.player_id).name, notice.details["reason"], tx.settings.public_url
        )
    if notice.game_id is None or notice.seat is None:
        return _code_letter(tx, notice)
    table, seat = load_table(tx, notice.game_id), notice.seat
    turn = table.game.turns[seat]
    if notice.kind == "answer":
        answer = Answer(**notice.details["answer"])
        if answer.seatless:
            return seatless_letter(answer, tx.settings.public_url)
        if table.chairs[seat].replies_from != address_key(notice.address):
            return None
        return answer_letter(_scene(tx, table, seat, notice, turn if answer.shows_game else None), answer)
    # Where such mail goes may have changed since the notice was queued.
    address = table.address_for(seat)
    if address is None or address_key(address) != address_key(notice.address) or _outdated(table, seat, notice):
        return None
    if notice.kind in ("missed", "stand_in"):
        tell_of = missed_letter if notice.kind == "missed" else stand_in_letter
        return tell_of(_scene(tx, table, seat, notice, None), notice.details["did"])
    if notice.kind in ("invitation", "turn") and make_up_for_mail(tx, table, seat, notice.created_at):
        table = load_table(tx, table.id)
    return _LETTERS[notice.kind](_scene(tx, table, seat, notice, turn))


def _outdated(table: CardTable, seat: int, notice: Notice) -> bool:
    if notice.kind not in ("missed", "stand_in"):
        return table.game.turns[seat] != notice.turn
    sitter = table.game.seats[seat]
    return table.game.over or sitter.resigned or sitter.stand_in != (notice.kind == "stand_in")


def _code_letter(tx: Transaction, notice: Notice) -> Letter | None:
    code = code_to_send(tx, notice.details["code_id"])
    if code is None or notice.player_id is None:
        return None
    write = confirmation_letter if notice.kind == "confirm_code" else login_letter
    return write(get_player(tx, notice.player_id).name, code, tx.settings.public_url)


def _scene(tx: Transaction, table: CardTable, seat: int, notice: Notice, turn: int | None) -> Scene:
    viewer, chair = Viewer(seat), table.chairs[seat]
    game = game_view(table, viewer)
    audience = Audience(seat, seat_names(game.names), shown)
    # An address that a player has only claimed gets no token, or its real owner could be drawn into that account.
    token = token_for(tx, table.id, seat, turn, notice.address) if chair.replies_from else None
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
        link=link_for(tx, table.id, seat, notice.address) if token else None,
        reply_to=reply_address(tx.settings.mail_address, token) if token and tx.settings.takes_replies else None,
    )
