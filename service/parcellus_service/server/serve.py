"""Running everything in one process, until a signal says stop."""

import gc
import logging
import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import gevent
from gevent.event import Event
from prometheus_client import make_wsgi_app

from ..app import create_app
from ..environment import is_in_quotes
from ..games.chores.running import do_chores
from ..games.clocks.heartbeat import date_is_settled
from ..games.clocks.timekeeper import Timekeeper
from ..games.play.house_moves import make_house_moves
from ..games.review.reviewer import Reviewer
from ..games.thinking.thinker import Thinker
from ..mail.inbound.imap_reader import MailboxReader
from ..mail.inbound.smtp_listener import Listener, open_port
from ..mail.outbound.sending import mail_courier
from ..mail.outbound.smtp_courier import SmtpCourier
from ..monitoring.logs import log_uncaught, start_logging
from ..players import chores
from ..ports import listen, make_room_for_connections, url_of
from ..push.sending import PushCourier
from ..seasons.running import run_seasons
from ..settings import Settings, is_local, load_settings, mistyped_settings, note_served_url
from ..storage.presence import alone_on_sqlite, check_key
from ..storage.store import Store
from ..storage.wakeup_relay import WakeupRelay
from ..storage.wakeups import HOUSE, OUTBOX, PUSHES, REVIEWS, SEASONS, WEBHOOKS
from ..webhooks.dispatch import Dispatcher
from .http import http_server
from .sweeping import Sweeper
from .warming import warm_up
from .watchdog import watchdog
from .workers import Job, start_workers, stop_workers

GRACE_SECONDS = 1.5

log = logging.getLogger(__name__)


def serve(host: str, port: int) -> None:
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(number, stop.set)
    most_connections = make_room_for_connections()
    listener = listen(host, port)
    settings = load_settings(os.environ, url_of(listener))
    start_logging(settings.json_logs)
    _log_uncaught_errors()
    smtp_port = open_port(*settings.smtp_listen) if settings.smtp_listen else None
    metrics_port = listen(*settings.metrics_listen, "PARCELLUS_METRICS_LISTEN") if settings.metrics_listen else None
    with ExitStack() as running:
        running.enter_context(alone_on_sqlite(settings))
        app, store = create_app(settings)
        check_key(store)
        warm_up(app)
        note_served_url(settings, url_of(listener))
        running.callback(store.engine.dispose)
        running.enter_context(watchdog(store))
        store.keep_connections_at_hand()
        running.enter_context(_background_work(store, app.extensions["parcellus_thinker"]))
        if settings.rate_limits:
            running.enter_context(store.pacer.timing())
        servers = [http_server(listener, app, most_connections)]
        if metrics_port:
            servers.append(http_server(metrics_port, make_wsgi_app(app.extensions["parcellus_metrics"].registry)))
        for server in servers:
            server.start()
            running.callback(server.stop, GRACE_SECONDS if server is servers[0] else 0)
        if smtp_port:
            running.enter_context(Listener(store, smtp_port))
        _report(settings, listener)
        # All that is loaded by now stays, so the collector need not keep looking through it.
        gc.freeze()
        stop.wait()
        store.wakeups.close()
    log.info("Stopped.")


@contextmanager
def _background_work(store: Store, thinker: Thinker) -> Iterator[None]:
    reader = MailboxReader(store, store.settings.imap) if store.settings.imap else None
    timekeeper = Timekeeper(store, (lambda: reader.connected and reader.caught_up) if reader else None)
    relay = WakeupRelay(store)
    jobs = [
        _mail_job(store),
        Job("webhook", WEBHOOKS, Dispatcher(store).send_due),
        Job("push", PUSHES, PushCourier(store).send_due),
        Job("clock", "clock", timekeeper.tick),
        Job("house", HOUSE, lambda: make_house_moves(store, thinker.choose)),
        Job("review", REVIEWS, Reviewer(store, thinker).review_due),
        Job("chores", chores.TOPIC, lambda: do_chores(store)),
        Job("seasons", SEASONS, lambda: run_seasons(store)),
        Job("sweeping", "sweeping", Sweeper(store, lambda: date_is_settled(store)).sweep),
    ]
    workers = start_workers(store, jobs)
    workers += map(gevent.spawn, (relay.hear, relay.speak, *([reader.run] if reader else [])))
    try:
        yield
    finally:
        store.wakeups.close()
        stop_workers(workers)
        thinker.close()


def _mail_job(store: Store) -> Job:
    if store.settings.smtp is None:
        return Job("mail", OUTBOX, mail_courier(store).send_due)
    courier = SmtpCourier(store)
    return Job("mail", OUTBOX, courier.send_due, courier.stop)


def _report(settings: Settings, listener: socket.socket) -> None:
    log.info("Parcellus is serving at %s, with its data in %s", url_of(listener), settings.data_dir)
    log.info("Mail goes to %s", f"{settings.smtp.host}:{settings.smtp.port}" if settings.smtp else settings.maildir)
    if settings.smtp_listen:
        log.info("Taking replies by SMTP on %s port %d", *settings.smtp_listen)
    if settings.smtp and is_local(settings.public_url):
        log.warning(
            "Links in mail will point to %s, which others cannot reach. Set PARCELLUS_PUBLIC_URL.", settings.public_url
        )
    for name, meant in mistyped_settings(os.environ).items():
        log.warning("%s is no setting, and is ignored. Did you mean %s?", name, meant)
    if fault := settings.site_path_fault:
        log.warning("The pages will not work under the path of PARCELLUS_PUBLIC_URL: %s.", fault)
    if is_in_quotes(settings.signup_code or ""):
        log.warning("PARCELLUS_SIGNUP_CODE arrived with its quotes still on, so new players must type those too.")
    if not settings.takes_replies:
        log.warning(
            "Replies have no route, so mail will not ask for them. "
            "Set PARCELLUS_IMAP_URL, PARCELLUS_SMTP_LISTEN or PARCELLUS_MAIL_PIPE=on."
        )


def _log_uncaught_errors() -> None:
    threading.excepthook = lambda uncaught: log_uncaught(uncaught.exc_value)
    hub = gevent.get_hub()
    hub.print_exception = lambda context, t, v, tb: log_uncaught(v)  # type: ignore[method-assign]
