"""Adds a folder of this release's stored data, named after its last migration: `python -m tests.released.make_release`.

An argument names another place for the folder.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy import select, update

from parcellus_service.app import create_app
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.players.webhooks import secret_of, webhook_of
from parcellus_service.settings import load_settings
from parcellus_service.storage.backup import write_backup
from parcellus_service.storage.models import NoticeRow, PlayerRow
from parcellus_service.storage.presence import check_key
from tests.service.clubs.founding import found, invite, link_of
from tests.support import ratings, reviews
from tests.support.club import Clock, Club
from tests.support.live import MAIL_AT_ONCE
from tests.support.mailbox import read_maildir
from tests.support.push import ALLOW, Subscriber
from tests.support.seasons import SHORT, run_worker

SECRET_KEY = "the key of the released test data"
SAID = "Good luck, удачи und viel Glück!"
LANGUAGES = {"ann": "ru", "bo": "de"}
# The server words these, even where one word is enough.
_WORDED = ("label", "prompt", "summary", "text", "title")


def main(parent):
    with tempfile.TemporaryDirectory() as data, (Path(data) / "backup").open("w+b") as backup:
        environ = {"PARCELLUS_DATA_DIR": data, "PARCELLUS_SECRET_KEY": SECRET_KEY, **MAIL_AT_ONCE, **ALLOW}
        club = Club(*create_app(load_settings(environ), clock := Clock()), clock)
        check_key(club.store)
        expected = fill(club)
        folder = parent / write_backup(club.store, backup, lambda *_: None).revision
        club.store.engine.dispose()  # This moves the write-ahead log into the file.
        folder.mkdir(parents=True)
        backup.seek(0)
        (folder / "backup").write_bytes(backup.read())
        (folder / "parcellus.sqlite3.gz").write_bytes(gzip.compress((Path(data) / "parcellus.sqlite3").read_bytes()))
        (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))
    print(f"Wrote {folder}.")


def fill(club):
    """Plays a little of everything, and returns what a later release must make of it."""
    ann, bo, cy = trio = club.trio(mail=True)
    with club.store.write() as tx:
        for name, language in LANGUAGES.items():
            tx.execute(update(PlayerRow).filter_by(name=name).values(language=language))
    club_path = found(*trio)
    finished, running = seasons(club, trio, club_path)
    ratings.lost_to_house(cy)
    reviewed = reviews.given_up(ann)
    reviews.review_of(ann, reviewed)

    game = club.playing(trio)
    assert bo.act(game, "play", card="QC", then=["AC"]).ok
    assert invite(ann, club_path, "di@example.org").ok
    turn, invitation = last_mails(club, "cy@example.org", "di@example.org")

    # No worker runs from here on, so the notices of the rest stay queued.
    assert bo.post(f"/v1/games/{game}/messages", {"text": SAID}).ok
    assert cy.call("PUT", "/v1/me/mutes/bo").status < 300
    shared = "/v1/shared/" + ann.post(f"/v1/games/{game}/share").ok["url"].rpartition("/")[2]
    assert ann.post("/v1/me/push", Subscriber().json).ok
    hook = club.join("hook", webhook_url="https://127.0.0.1:9/hook")
    assert invite(ann, club_path, "eve@example.org").ok
    hook.start("ann", "bo")

    paths = ["/v1/me", "/v1/games", "/v1/turns", "/v1/me/mutes", "/v1/me/push", "/v1/push-key", club_path, finished]
    paths += [running, f"/v1/games/{game}/events", f"/v1/games/{game}/messages"]
    once = [f"/v1/games/{reviewed}/review", f"/v1/games/{reviewed}/record", shared, link_of(ann, club_path)]
    once += ["/v1/leaderboard?kind=bot", "/v1/players/cy", "/v1/players/cy/ratings"]
    answers = {it.token: {path: facts(it.get(path).ok) for path in paths + once * (it is ann)} for it in trio}
    hook_id = hook.get("/v1/me").ok["id"]
    with club.store.read() as tx:
        return {
            "secret_key": SECRET_KEY,
            "now": club.clock().isoformat(),
            "answers": answers,
            "webhook_secret": secret_of(tx, webhook_of(tx, hook_id)),
            "link": urlsplit(turn.link).path,
            "reply_to": turn.message["Reply-To"].addresses[0].addr_spec,
            "game_with_order": game,
            "languages": LANGUAGES,
            "notices": tx.execute(select(NoticeRow.id)).scalars().all(),
            "club": club_path,
            "invitation_reply_to": invitation.message["Reply-To"].addresses[0].addr_spec,
            "running_season": running,
        }


def seasons(club, trio, club_path):
    """The paths of a rated season that is over, and of one in the first of its two rounds."""

    def start(**terms):
        return "/v1/seasons/" + trio[0].post(f"{club_path}/seasons", terms).ok["id"]

    finished = start(name="Autumn", rounds=1, **ratings.TERMS)
    club.play_out(trio, trio[0].get(finished).ok["rounds"][0]["games"][0]["id"])
    run_worker(club)
    assert trio[0].get(finished).ok["status"] == "finished"
    running = start(name="Winter", rounds=2, **SHORT)
    run_worker(club)
    return finished, running


def last_mails(club, *addresses):
    courier = mail_courier(club.store)
    for _ in range(10):
        courier.send_due()
    return [read_maildir(club.store.settings.maildir, address)[-1] for address in addresses]


def facts(answer):
    """Without the server's sentences, which a later release may reword."""
    if isinstance(answer, dict):
        return {key: facts(value) for key, value in answer.items() if not _is_worded(key, value)}
    return list(map(facts, answer)) if isinstance(answer, list) else answer


def _is_worded(key, value):
    if isinstance(value, list):
        return any(_is_worded(key, it) for it in value)
    return isinstance(value, str) and value != SAID and (key in _WORDED or " " in value)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
