"""Push as a channel of the outbox."""

from datetime import datetime, timedelta

from ..notices.claims import Notice
from ..notices.failures import Deferred, Gone, Refused
from ..notices.parallel import ParallelCourier
from ..notices.posting import Answered, post
from ..notices.retry_after import asked_wait
from ..players.player import get_player
from ..players.push import note_failure, note_success, target_of
from ..storage.quotas import spend_quota
from ..storage.store import Transaction
from ..wording.catalogues import language_of
from ..wording.language import speaking
from .composing import Push, as_request, compose

# To all of one player's browsers together.
PUSHES_A_DAY = 2000
# To one browser, about tables at which its player has not sat down. So strangers cannot use up the rest.
# It is more than a few senders can bring about: see `games/pestering.py`.
UNASKED_A_DAY = 150
# The waits between them are 2, 8, 32… seconds, which is 12 hours in all.
MOST_TRIES = 9


class PushCourier(ParallelCourier):
    channel = "push"

    def send(self, notice: Notice) -> bool:
        assert notice.player_id is not None
        store = self._store
        with store.read() as tx:
            target = target_of(tx, notice.address, notice.player_id)
            if target is None:
                return False
            player = get_player(tx, notice.player_id)
            with speaking(language_of(player.language)):
                if (push := compose(tx, notice, player)) is None:
                    return False
            request = as_request(tx, notice, push, target)
        with store.write() as tx:
            if not _within_quotas(tx, notice, push):
                return False
        try:
            _check(post(target.endpoint, request, store.settings.webhook_allow), store.clock())
        except (Deferred, Refused) as failure:
            with store.write() as tx:
                note_failure(tx, notice.address, str(failure), gone=isinstance(failure, Gone))
            if isinstance(failure, Refused) or notice.attempts >= MOST_TRIES:
                raise Refused(str(failure)) from None
            raise Deferred(str(failure), max(failure.not_for, _backoff(notice.attempts))) from None
        with store.write() as tx:
            note_success(tx, notice.address)
        return True


def _within_quotas(tx: Transaction, notice: Notice, push: Push) -> bool:
    if push.unasked and spend_quota(tx, f"unasked pushes:{notice.address}", UNASKED_A_DAY, item=notice.id):
        return False
    return not spend_quota(tx, f"pushes:{notice.player_id}", PUSHES_A_DAY, item=notice.id)


def _check(answered: Answered, now: datetime) -> None:
    if answered.failure is None:
        return
    if answered.status in (404, 410):
        raise Gone(answered.failure)
    if answered.status in (408, 429) or answered.status >= 500:
        raise Deferred(answered.failure, asked_wait(answered.retry_after, now))
    # The same request would get the same answer.
    raise Refused(answered.failure)


def _backoff(attempts: int) -> timedelta:
    return timedelta(seconds=2 * 4 ** (attempts - 1))
