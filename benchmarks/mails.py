"""How many turn mails a standard game sends each player, counted as they leave the real outbox."""

import random
import sqlite3
import tempfile
from collections import Counter
from contextlib import nullcontext
from typing import Literal

import click
from sqlalchemy import event, insert

from parcellus_engine.bots import medium
from parcellus_engine.rules.actions import Action, Pass, Play
from parcellus_engine.rules.cards import COLOUR, DECK, RANK, Cards
from parcellus_engine.rules.state import Setup
from parcellus_engine.rules.view import View, view
from parcellus_service.app import create_app
from parcellus_service.games.play.auto_moves import auto_order
from parcellus_service.games.setup.creation import Proposal, create_game
from parcellus_service.games.store.card_table import lock_table
from parcellus_service.games.submit import Move, submit
from parcellus_service.mail.outbound.composing import compose
from parcellus_service.notices.claims import Notice
from parcellus_service.notices.delivery import Courier
from parcellus_service.settings import load_settings
from parcellus_service.storage.models import PlayerRow
from parcellus_service.storage.store import Store

NAMES = ("ann", "bo", "cy")
MOST_WITH_ORDERS = 14
MOST_WITH_AUTO = 10

Orders = Literal["none", "chosen", "auto"]


def order_with(action: Action, seen: View) -> Cards | None:
    """As the mail suggests: keep one card of the colour ready to answer a raise, and else let the parcel go."""
    if not isinstance(action, Play):
        return None
    others = [card for card in seen.hand if card != action.card and COLOUR[card] == COLOUR[action.card]]
    return tuple(sorted(others, key=lambda card: (RANK[card] - RANK[action.card]) % 6)[-1:])


def mails_each(games: int, *, auto_pass: bool, orders: Orders) -> float:
    """The players choose as `house:medium` does, and move only when a mail asks them to."""
    with tempfile.TemporaryDirectory() as folder:
        store = _club(folder, auto_pass)
        chance, inbox, sent = random.Random(1), list[Notice](), Counter[str]()

        def deliver(notice: Notice) -> bool:
            with store.write() as tx:
                if compose(tx, notice) is None:
                    return False
            sent[notice.kind] += 1
            inbox.append(notice)
            return True

        courier = Courier(store, lambda: nullcontext(deliver))
        for number in range(games):
            setup = Setup(number % 3, tuple(tuple(chance.sample(DECK, len(DECK))) for _ in range(12)))
            with store.write() as tx:
                create_game(tx, NAMES[0], Proposal(NAMES[1:], setup=setup))
            courier.send_due()
            while inbox:
                _answer(store, inbox.pop(0), chance, orders)
                courier.send_due()
        store.engine.dispose()
    if sent["game_over"] != 3 * games:
        raise click.ClickException("Not every game was played to its end.")
    return sent["turn"] / (3 * games)


def _answer(store: Store, mail: Notice, chance: random.Random, orders: Orders) -> None:
    if mail.game_id is None or mail.seat is None or mail.turn is None:
        return
    with store.write() as tx:
        table = lock_table(tx, mail.game_id)
        action = medium(seen := view(table.game, mail.seat), chance)
        if orders == "auto" and isinstance(action, Play | Pass):
            move = Move(mail.turn, action, auto_order(seen.hand, action), take=True)
        else:
            move = Move(mail.turn, action, order_with(action, seen) if orders == "chosen" else None)
        submit(tx, table, mail.seat, move, by_mail=True)


def _club(folder: str, auto_pass: bool) -> Store:
    # With no hold, since each game is created as on a page and no time passes here.
    _, store = create_app(
        load_settings({"PARCELLUS_DATA_DIR": folder, "PARCELLUS_RATE_LIMITS": "off", "PARCELLUS_MAIL_HOLD": "0"})
    )
    event.listen(store.engine, "connect", _skip_the_disk)
    store.engine.dispose()
    store.tell_nodes = lambda topics: None
    with store.write() as tx:
        for name in NAMES:
            address = f"{name}@example.org"
            who = {"id": name, "name": name, "name_key": name, "email": address, "confirmed_key": address}
            habits = {"kind": "human", "auto_accept": True, "auto_pass": auto_pass, "notify_email": True}
            tx.execute(insert(PlayerRow), {**who, **habits, "created_at": tx.now})
    return store


def _skip_the_disk(connection: sqlite3.Connection, record: object) -> None:
    """This counts mails and times nothing."""
    connection.execute("PRAGMA synchronous = OFF")


@click.command()
@click.option(
    "--games", default=500, show_default=True, help="For each kind of order. The other two rows play a tenth as many."
)
def main(games: int) -> None:
    """Fails if players who use standing orders get more than 14, or more than 10 with `auto`."""
    few = max(games // 10, 1)
    print("Turn mails for each player and game")
    print(f"naive            {mails_each(few, auto_pass=False, orders='none'):5.1f}  ({few} games)")
    print(f"auto_pass        {mails_each(few, auto_pass=True, orders='none'):5.1f}  ({few} games)")
    with_orders = mails_each(games, auto_pass=True, orders="chosen")
    print(f"standing orders  {with_orders:5.1f}  ({games} games)")
    with_auto = mails_each(games, auto_pass=True, orders="auto")
    print(f"auto             {with_auto:5.1f}  ({games} games)")
    if with_orders > MOST_WITH_ORDERS:
        raise click.ClickException(f"With standing orders, that is more than {MOST_WITH_ORDERS}.")
    if with_auto > MOST_WITH_AUTO:
        raise click.ClickException(f"With auto, that is more than {MOST_WITH_AUTO}.")


if __name__ == "__main__":
    main()
