"""Webhooks as a channel of the outbox. Each is posted by a thread of its own, so a slow receiver delays no other."""

import logging
import threading
from collections import Counter
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import update

from ..games.store.card_table import load_table
from ..games.views.game_view import game_view
from ..games.views.viewer import Viewer
from ..notices import claims, outbox
from ..notices.claims import Notice
from ..notices.delivery import attempt
from ..notices.failures import Deferred, Refused, whereabouts
from ..players.player import get_player, lock_player
from ..players.webhooks import Webhook, WebhookOff, signing_key, webhook_of
from ..storage.models import PlayerRow, WebhookRow
from ..storage.store import Store, Transaction
from ..storage.wakeups import WEBHOOKS
from .formats import Post, for_chat, signed
from .posting import Gone, post

AT_ONCE = 200
AT_ONCE_FOR_ONE = 4
# An endpoint is switched off when it has failed both this often and this long, with no success between.
MOST_FAILURES = 10
LONGEST_FAILING = timedelta(days=1)

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._posting: dict[threading.Thread, str | None] = {}

    def send_due(self) -> datetime | None:
        """Start on all that is due and has room. Returns when there will next be something to try."""
        while len(self._posting) < AT_ONCE and not self._store.wakeups.closed:
            counts = Counter(list(self._posting.values()))
            busy = [player for player, count in counts.items() if player and count >= AT_ONCE_FOR_ONE]
            if (notice := claims.claim(self._store, "webhook", busy)) is None:
                return claims.next_due(self._store, "webhook", busy)
            thread = threading.Thread(target=self._attempt, args=(notice,), daemon=True)
            self._posting[thread] = notice.player_id
            thread.start()
        return None

    def finish(self) -> None:
        """Wait for what has been started."""
        for thread in list(self._posting):
            thread.join()

    def _attempt(self, notice: Notice) -> None:
        try:
            attempt(self._store, partial(_send, self._store), notice)
        except Exception as error:
            log.error("A webhook's result could not be noted, so it will go again: %s", whereabouts(error))
        finally:
            del self._posting[threading.current_thread()]
            self._store.wakeups.wake([WEBHOOKS])


def _send(store: Store, notice: Notice) -> bool:
    assert notice.player_id is not None
    with store.read() as tx:
        webhook = webhook_of(tx, notice.player_id)
        if not webhook or webhook.id != notice.address or webhook.off_because:
            return False
        if (message := _compose(tx, notice, notice.player_id, webhook)) is None:
            return False
    try:
        post(webhook.url, message, store.settings.webhook_allow)
    except (Deferred, Refused) as failure:
        if notice.details.tried_once:
            raise Refused(str(failure)) from None
        with store.write() as tx:
            _note_failure(tx, notice.player_id, webhook.id, failure)
        raise
    if webhook.failures:
        with store.write() as tx:
            tx.execute(update(WebhookRow).where(WebhookRow.id == webhook.id).values(failures=0, failing_since=None))
    return True


def _compose(tx: Transaction, notice: Notice, player_id: str, webhook: Webhook) -> Post | None:
    game = None
    if notice.game_id is not None and notice.seat is not None:
        table = load_table(tx, notice.game_id)
        sitter = table.chairs[notice.seat].player
        if table.game.turns[notice.seat] != notice.turn or sitter is None or sitter.id != player_id:
            return None
        if table.hides(notice.seat):
            return None
        game = game_view(table, Viewer(notice.seat))
    player = get_player(tx, player_id)
    if player.webhook_format == "standard":
        return signed(notice, game, signing_key(tx, webhook), tx.now)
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
