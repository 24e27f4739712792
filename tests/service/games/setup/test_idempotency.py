from dataclasses import dataclass

from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.options import PRESETS, Rules
from parcellus_engine.rules.state import Setup
from parcellus_service.games.setup.creation import Proposal
from parcellus_service.games.setup.idempotency import fingerprint
from parcellus_service.server.sweeping import Sweeper

# As the first release stored them.
PLAIN = "431f3c5f8b21f878ba7655e8981d1234a7456af6ecf43e94e70bf2df91060252"
FULL = "bf09c72444e8f420ed3cad094b5959afd1e45dcb4d1ffaf3543eab787abcaafc"


@dataclass(frozen=True)
class LaterRules(Rules):
    jokers: int = 0


def test_fingerprints_are_those_of_the_first_release():
    assert fingerprint(Proposal(("bo", "cy"))) == PLAIN
    assert fingerprint(Proposal(("bö", "open"), PRESETS["shields"], None, Setup(1, (DECK,)))) == FULL


def test_a_later_option_changes_a_fingerprint_only_when_it_is_used():
    assert fingerprint(Proposal(("bo", "cy"), LaterRules())) == PLAIN
    assert fingerprint(Proposal(("bo", "cy"), LaterRules(jokers=2))) != PLAIN


def test_a_key_is_forgotten_30_days_after_its_game_has_ended(club):
    ann = club.join("ann")

    def start(key):
        return ann.post("/v1/games", {"opponents": ["house:easy"] * 2}, {"Idempotency-Key": key}).ok["id"]

    def kept_after(days):
        club.clock.advance(days=days)
        Sweeper(club.store).sweep()
        return start("ended") == ended, start("running") == running

    ended, running = start("ended"), start("running")
    club.clock.advance(days=20)
    assert ann.send(ended, {"type": "resign"}).ok["status"] == "abandoned"
    assert kept_after(29) == (True, True)
    assert kept_after(2) == (False, True)
