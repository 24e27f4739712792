"""Clubs with seasons, for tests of the app in this process."""

import random

from sqlalchemy import insert

from parcellus_service.seasons.running import run_seasons
from parcellus_service.storage.ids import new_id
from parcellus_service.storage.models import ClubMemberRow, ClubRow

SHORT = {"rules": {"target": 1}}


def club_of(server, members):
    """The id of a new club, which the first of them organises."""
    club_id, ids = new_id(10), [member.get("/v1/me").ok["id"] for member in members]
    with server.store.write() as tx:
        club = {"id": club_id, "name": "Tuesday", "organiser_id": ids[0], "link_number": 1, "created_at": tx.now}
        tx.execute(insert(ClubRow), club)
        tx.execute(insert(ClubMemberRow), [{"club_id": club_id, "player_id": it, "joined_at": tx.now} for it in ids])
    return club_id


def run_worker(server):
    """Until nothing is due."""
    for _ in range(100):
        if run_seasons(server.store) is None:
            return
    raise AssertionError("the worker never rests")


class League:
    """A club, and its latest season. The first member organises."""

    def __init__(self, server, names):
        self.server = server
        self.members = {name: server.join(name) for name in names}
        self.organiser = self.members[names[0]]
        self.club_id = club_of(server, list(self.members.values()))
        self.path = None

    def try_to_start(self, headers=None, **body):
        body = {"name": "Winter", "rounds": 2, **SHORT, **body}
        reply = self.organiser.post(f"/v1/clubs/{self.club_id}/seasons", body, headers)
        if reply.status == 201:
            self.path = f"/v1/seasons/{reply.json['id']}"
        return reply

    def start(self, **body):
        return self.try_to_start(**body).ok

    def season(self):
        return self.organiser.get(self.path).ok

    def after_work(self, **time_passed):
        self.server.clock.advance(**time_passed)
        run_worker(self.server)
        return self.season()

    def games(self, round_number=0):
        """By default, of the latest round."""
        return self.season()["rounds"][round_number - 1]["games"]

    def seated(self, round_number=0):
        return sorted(name for game in self.games(round_number) for name in game["players"] if name in self.members)

    def play(self, *games):
        """To their ends."""
        chance = random.Random(0)
        for game in games:
            seated = [self.members.get(name) for name in game["players"]]
            now = next(filter(None, seated)).game(game["id"])
            while now["to_act"]:
                member = seated[now["to_act"][0]]
                now = member.send(game["id"], chance.choice(member.turn(game["id"])["actions"])).ok
