"""Webhooks as a channel of the outbox."""

from datetime import datetime, timedelta
from http import HTTPStatus

from sqlalchemy import bindparam, select, update

from ..games.store.card_table import load_table
from ..games.views.game_view import game_view
from ..games.views.viewer import Viewer
from ..notices import outbox
from ..notices.claims import Notice
from ..notices.failures import Deferred, Gone, Refused
from ..notices.parallel import ParallelCourier
from ..notices.posting import Answered, Post, post
from ..notices.retry_after import asked_wait
from ..players.player import Player, get_player, lock_player
from ..players.webhooks import Webhook, WebhookOff, signing_key, webhook_of
from ..storage.models import PlayerRow, WebhookRow
from ..storage.store import Store, Transaction
from ..wording.catalogues import language_of
from ..wording.language import speaking
from .formats import for_chat, signed
from .services import headers_for, means_gone, service_of

# An endpoint is switched off when it has failed both this often and this long, with no success between.
MOST_FAILURES = 10
LONGEST_FAILING = timedelta(days=1)
# The player's clocks run meanwhile.
LONGEST_ASKED_WAIT = timedelta(hours=1)
_NOT_BEFORE = select(WebhookRow.not_before).where(WebhookRow.id == bindparam("id"))


class Dispatcher(ParallelCourier):
    channel = "webhook"

    def send(self, notice: Notice) -> bool:
        try:
            return _send(self._store, notice)
        except Deferred as failure:
            if notice.details.tried_once:
                raise Refused(str(failure)) from None
            raise


def _send(store: Store, notice: Notice) -> bool:
    assert notice.player_id is not None
    with store.read() as tx:
        webhook = webhook_of(tx, notice.player_id)
        if not webhook or webhook.id != notice.address or webhook.off_because:
            return False
        player = get_player(tx, notice.player_id)
        if (message := _compose(tx, notice, player, webhook)) is None:
            return False
        if (not_before := tx.execute(_NOT_BEFORE, {"id": webhook.id}).scalar()) and not_before > tx.now:
            raise Deferred(
                f"it has asked us to wait until {not_before:%H:%M:%S} UTC", min(not_before - tx.now, LONGEST_ASKED_WAIT)
            )
    service = service_of(webhook.url, player.webhook_format)
    message = Post({**message.headers, **headers_for(service, store.settings.public_url)}, message.body)
    try:
        _check(post(webhook.url, message, store.settings.webhook_allow), service, store.clock())
    except (Deferred, Refused) as failure:
        with store.write() as tx:
            if isinstance(failure, Gone) or not notice.details.tried_once:
                _note_failure(tx, player.id, webhook.id, failure)
            if isinstance(failure, Deferred) and failure.not_for:
                # The wait is asked of the whole hook, and so of the player's other notices too.
                tx.execute(update(WebhookRow).filter_by(id=webhook.id).values(not_before=tx.now + failure.not_for))
        raise
    if webhook.failures:
        with store.write() as tx:
            tx.execute(update(WebhookRow).where(WebhookRow.id == webhook.id).values(failures=0, failing_since=None))
    return True


def _check(answered: Answered, service: str, now: datetime) -> None:
    if means_gone(service, answered.status):
        raise Gone(f"it answered {answered.status} {HTTPStatus(answered.status).phrase}")
    if answered.failure:
        raise Deferred(answered.failure, asked_wait(answered.retry_after, now, LONGEST_ASKED_WAIT))


def _compose(tx: Transaction, notice: Notice, player: Player, webhook: Webhook) -> Post | None:
    game = None
    if notice.game_id is not None and notice.seat is not None:
        table = load_table(tx, notice.game_id)
        sitter = table.chairs[notice.seat].player
        if table.game.turns[notice.seat] != notice.turn or sitter is None or sitter.id != player.id:
            return None
        if table.hides(notice.seat):
            return None
        game = game_view(table, Viewer(notice.seat))
    if player.webhook_format == "standard":
        return signed(notice, game, signing_key(tx, webhook), tx.now)
    with speaking(language_of(player.language)):
        return for_chat(player.webhook_format, player.name, game, tx.settings.public_url)


def _note_failure(tx: Transaction, player_id: str, webhook_id: str, failure: Exception) -> None:
    player, webhook = lock_player(tx, player_id), webhook_of(tx, player_id)
    if webhook is None or player.live_webhook != webhook_id:
        return
    since, this = webhook.failing_since or tx.now, update(WebhookRow).where(WebhookRow.id == webhook_id)
    tx.execute(this.values(failures=webhook.failures + 1, failing_since=since))
    if isinstance(failure, Gone) or (webhook.failures + 1 >= MOST_FAILURES and tx.now - since >= LONGEST_FAILING):
        tx.execute(this.values(off_because=str(failure)))
        tx.execute(update(PlayerRow).where(PlayerRow.id == player_id).values(live_webhook=None))
        if player.email and player.email_confirmed:
            outbox.queue(tx, WebhookOff(str(failure)), player.email, player_id)
