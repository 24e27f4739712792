"""Reviews and hints for the app in this process, which has no background work."""

import json

from sqlalchemy import update

from parcellus_service.games.review.reviewer import Reviewer
from parcellus_service.games.thinking.process import Mind
from parcellus_service.games.thinking.thinker import Thinker
from tests.support.club import seeded_decks
from tests.support.tables import metadata

reviews = metadata.tables["reviews"]


class ThinkerAtHand(Thinker):
    """The same questions and answers, without the cost of starting a process."""

    def __init__(self):
        super().__init__()
        self.mind, self.asked = Mind(), []

    def _exchange(self, question):
        self.asked.append(json.loads(question))
        return self.mind.answer(question)


def think_at_hand(club):
    thinker = club.app.extensions["parcellus_thinker"] = ThinkerAtHand()
    return thinker


def reviewer_of(club, thinker=None):
    return Reviewer(club.store, thinker or ThinkerAtHand(), sleep=lambda seconds: None)


def ask(member, game_id):
    return member.get(f"/v1/games/{game_id}/review")


def review_of(member, game_id):
    assert ask(member, game_id).ok
    reviewer_of(member.club).review_due()
    answer = ask(member, game_id)
    assert answer.status == 200
    return answer.json


def finished(member, target=4, seed=1):
    """The same game each time, against the house."""
    setup = {"first_dealer": 0, "decks": seeded_decks(seed, 40)}
    game = member.game(member.start("house:medium", "house:medium", rules={"target": target}, setup=setup))
    while turn := game["you"]["turn"]:
        game = member.send(game["id"], turn["actions"][0]).ok
    return game["id"]


def given_up(member, gift=True):
    """A game that ends after one decision, or before any."""
    game_id = member.start("house:hard", "house:hard")
    if gift:
        assert member.send(game_id, member.turn(game_id)["actions"][0]).ok
    assert member.send(game_id, {"type": "resign"}).ok["status"] == "abandoned"
    return game_id


def judged_as(club, game_id, decisions, seat=0):
    """Put other verdicts in a stored review, so that a test does not depend on what the weights prefer."""
    with club.store.write() as tx:
        tx.execute(
            update(reviews).filter_by(game_id=game_id, seat=seat).values(decisions=json.dumps(decisions), due_at=None)
        )


def costing(decision, loss, by="you"):
    """With a `loss`, a mistake where another action had an even chance."""
    other = next(it["action"] for it in decision["options"] if it["action"] != decision["chosen"])
    options = [{"action": other, "win_chance": 0.5}, {"action": decision["chosen"], "win_chance": 0.5 - loss}]
    return {**decision, "options": options, "win_chance": 0.5 - loss, "loss": loss, "mistake": loss > 0, "by": by}


def passes(*verdicts):
    """Made-up decisions: a pass for each `(loss, by)`, at every second event from `seq` 5."""
    passed = {"deal": 1, "hand": ["KC"], "top": "QC", "worth": 1, "pass_takes": False, "noise": 0.01}
    passed |= {"chosen": {"type": "pass"}, "options": [{"action": {"type": "play", "card": "KC"}}]}
    return [costing({**passed, "seq": 5 + 2 * n}, *verdict) for n, verdict in enumerate(verdicts)]


def made_up_review(member, game_id, *verdicts):
    """Stored with no judging."""
    assert ask(member, game_id).ok
    judged_as(member.club, game_id, passes(*verdicts))


def decided(member, won):
    """A game that the member has won, or lost."""
    games = (finished(member, seed=seed) for seed in range(1, 50))
    return next(it for it in games if (member.game(it)["winner"] == 0) == won)
