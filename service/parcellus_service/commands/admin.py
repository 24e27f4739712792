"""Commands for looking after a running service."""

import sys
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

import click
import msgspec
from sqlalchemy import func, select, update

from ..games.chores.running import ask_for, changing
from ..mail.replies.handler import Receipt, TryLater, name_when_set_aside, receive
from ..monitoring.status import status_of
from ..notices.mail_failures import KEPT, failures_by_status
from ..notices.outbox import TOPICS
from ..players.codes import LIFETIME_FROM_HOST, login_code_for_host
from ..players.player import Player, owner_of, player_named
from ..quoting import quoted
from ..ratings.accounts import relist_rating
from ..storage.models import MailboxRow, NoticeRow, PlayerRow
from ..storage.presence import adopt_key
from ..storage.push_key import replace_push_key
from ..storage.store import Store, Transaction
from .counting import counted
from .database import existing_store

_LISTED = 200
_CAUSES_SHOWN = 5


@click.command()
@click.option("--json", "as_json", is_flag=True)
def status(as_json: bool) -> None:
    """Show the work that is waiting or late."""
    store = existing_store()
    with store.read() as tx:
        now, failures = status_of(tx), failures_by_status(tx)
        bounced = tx.execute(select(func.count()).where(MailboxRow.bounced)).scalar_one()
    unread = len(_set_aside(store))
    if as_json:
        of_mail = {"mail_set_aside": unread, "mail_failures": failures, "bounced_addresses": bounced}
        click.echo(msgspec.json.encode({**asdict(now), **of_mail}))
        return
    causes = ", ".join(f"{count} with status {cause}" for cause, count in list(failures.items())[:_CAUSES_SHOWN])
    lines = {
        "database": store.settings.database_url.render_as_string().partition("?")[0],
        "clocks last ran": f"{now.seconds_since_clocks_ran:.0f} s ago",
        "open games": now.open_games,
        **{
            f"{channel} outbox": f"{it.depth} waiting, the oldest for {it.oldest_seconds:.0f} s"
            if it.depth
            else "empty"
            for channel, it in now.outbox.items()
        },
        "overdue clocks": now.overdue_clocks,
        "overdue house moves": now.overdue_house_moves,
        "overdue seasons": now.overdue_seasons,
        "reviews waiting": now.reviews_waiting,
        "notices set aside": now.notices_set_aside,
        "mail set aside": unread,
        "mail failures": f"{sum(failures.values())} reported in {KEPT.days} days{': ' if causes else ''}{causes}",
        "bounced addresses": bounced,
    }
    for label, value in lines.items():
        click.echo(f"{label:<20} {value}")


@click.command()
@click.option("--retry", is_flag=True, help="Try them again now. One that has lost its point is dropped.")
@click.argument("ids", nargs=-1)
def notices(retry: bool, ids: tuple[str, ...]) -> None:
    """List mail, webhooks and pushes that have failed, or only those with these ids."""
    failed = [NoticeRow.last_error.is_not(None), *([NoticeRow.id.in_(ids)] if ids else [])]
    with existing_store().write() as tx:
        rows = tx.execute(select(NoticeRow).where(*failed).order_by(NoticeRow.created_at.desc()).limit(_LISTED)).all()
        if unknown := set(ids) - {row.id for row in rows}:
            raise click.ClickException(f"No failed notice has the id {quoted(min(unknown))}.")
        if retry:
            again = update(NoticeRow).where(*failed).values(state="pending", due_at=tx.now, closed_at=None)
            count = tx.execute(again).rowcount
            tx.topics.update(TOPICS.values())
    if retry:
        click.echo(f"{counted(count, 'notice')} will be tried again.")
        if any(row.state == "refused" and row.channel == "mail" for row in rows):
            click.echo("An address that is marked as dead gets none: see `parcellus-server mail bounced`.")
        return
    for row in rows:
        receiver = "a browser" if row.channel == "push" else "the webhook"
        to = row.address if row.channel == "mail" else f"{receiver} of player {row.player_id}"
        why = f"{row.last_error}; next try at {row.due_at:%H:%M} UTC" if row.due_at else row.last_error
        click.echo(f"{row.id}  {row.created_at:%Y-%m-%d %H:%M}  {row.state:<9}  {row.kind} to {to}: {why}")
    if not rows:
        click.echo("No notice has failed.")


@click.command("set-aside")
@click.option("--retry", is_flag=True, help="Read them again, and remove those that can now be read.")
def set_aside(retry: bool) -> None:
    """List the replies that this node could not read."""
    store, still_unread = existing_store(), 0
    for path in _set_aside(store):
        if not retry:
            click.echo(f"{path}  {path.stat().st_size} bytes")
            continue
        try:
            receipt = receive(store, raw := path.read_bytes())
        except TryLater as failure:
            raise click.ClickException(f"Stopped, because {failure}.") from failure
        click.echo(f"{path.name}: {receipt.value}")
        still_unread += receipt is Receipt.SET_ASIDE
        # One that fails again has just been saved under the name that its bytes give it.
        if receipt is not Receipt.SET_ASIDE or path.name != name_when_set_aside(raw):
            path.unlink()
    if not still_unread and not _set_aside(store):
        click.echo("No mail is set aside.")
    sys.exit(1 if still_unread else 0)


@click.command()
@click.argument("name")
def block(name: str) -> None:
    """Shut a player out, in every channel. Their games go on by the clock."""
    _set_blocked(name, True)


@click.command()
@click.argument("name")
def unblock(name: str) -> None:
    """Let a blocked player back in."""
    _set_blocked(name, False)


@click.command()
@click.argument("name")
def recover(name: str) -> None:
    """Print a login code for a player who is locked out.

    NAME may also be their id or confirmed address. Make sure that it is really they who ask: the code gives all their
    games.
    """
    with existing_store().write() as tx:
        player = _player(tx, name)
        if player.blocked:
            raise click.ClickException(f"{player.name} is blocked. Run unblock first.")
        code, url = login_code_for_host(tx, player.id), tx.settings.public_url
    hours = LIFETIME_FROM_HOST // timedelta(hours=1)
    click.echo(f"Give this to {player.name}. It works once, within {hours} hours.\n\nCode: {code}\n")
    click.echo(f"They type it at {url}/login/code or run: parcellus login --code {code} --url {url}")
    click.echo("Then they should confirm an address that they can read, and revoke any token that is lost.")


@click.command()
@click.option(
    "--push", is_flag=True, help="Make a new push key too, as after a backup got out. Every subscription ends."
)
def rekey(push: bool) -> None:
    """Make the present secret key the database's.

    Stop every node first. Tokens, mailed links, watch links, reply addresses and notifications keep working. Webhook
    secrets change, and so do the links of tables that are waiting.
    """
    with existing_store().write() as tx:
        adopt_key(tx)
        if push:
            replace_push_key(tx)
    click.echo("The database now expects this key. Players with a `standard` webhook must set its URL again.")
    if push:
        click.echo("The push key is new. Players must turn notifications on again, and their pages say so.")


def _set_blocked(name: str, blocked: bool) -> None:
    with changing(existing_store()) as tx:
        player = _player(tx, name)
        tx.execute(update(PlayerRow).where(PlayerRow.id == player.id).values(blocked=blocked))
        if not blocked:
            ask_for(tx, player.id, "auto_moves")
        relist_rating(tx, player.id)
    click.echo(f"{player.name} is {'blocked' if blocked else 'no longer blocked'}.")


def _player(tx: Transaction, name: str) -> Player:
    by_id = select(PlayerRow.name).where(PlayerRow.id == name, ~PlayerRow.left)
    if name.isprintable() and (
        player := owner_of(tx, name.strip()) or player_named(tx, tx.execute(by_id).scalar() or name)
    ):
        return player
    raise click.ClickException(f"No player has the name, id or confirmed address {quoted(name)}.")


def _set_aside(store: Store) -> list[Path]:
    folder = store.settings.data_dir / "set-aside"
    return sorted([*folder.glob("new/*"), *folder.glob("cur/*")])
