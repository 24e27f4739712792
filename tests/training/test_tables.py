"""The fast tables that training uses, held to the engine's rules."""

import random
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from parcellus_engine.bots import medium
from parcellus_engine.learnt.features import choices, features
from parcellus_engine.learnt.knowledge import BIT, CARDS, knowledge, mask, picking
from parcellus_engine.rules.actions import Give, Pass, Play
from parcellus_engine.rules.course import act, begin
from parcellus_engine.rules.event_view import event_view
from parcellus_engine.rules.events import GameCreated
from parcellus_engine.rules.options import Bonus, Rules
from parcellus_engine.rules.view import legal_actions, view
from tests.engine.rules.situations import EVERY_RULES, SEATED
from training.opponents import NETWORK, play_until_choices
from training.tables import Tables, Terms

pytestmark = pytest.mark.slow


def terms_of(every_rules, whim=(NETWORK,) * 3):
    rows = [
        (
            it.climb == "next_higher",
            get_args(Bonus).index(it.bonus),
            it.empty_hand == "passes",
            it.giving == "alternate",
            it.finish == "end_of_deal",
            it.target,
        )
        for it in every_rules
    ]
    return lambda count: Terms(*np.array(rows[:count]).T.copy(), np.tile(whim, (count, 1)))


class Twin:
    """The engine's game with the decks of one fast table."""

    def __init__(self, tables, number, rules):
        self.deck = lambda: tuple(CARDS[place] for place in tables.deck[number])
        self.game, self.log = begin(GameCreated(rules, None, SEATED, int(tables.dealer[number])), self.deck)
        self.picked = []

    def knowledge(self, seat):
        known = knowledge(view(self.game, seat), [event_view(event, seat) for event in self.log])
        return picking(known, mask(self.picked))

    def choose(self, seat, chance):
        """A card to set aside or play, or None to pass."""
        seen = view(self.game, seat)
        if seen.deal.phase == "giving":
            return chance.choice([card for card in seen.hand if card not in self.picked])
        # Playing more often than not empties hands, which is where the options differ most.
        action = chance.choice([*legal_actions(seen)[:-1] * 5, Pass()])
        return getattr(action, "card", None)

    def move(self, seat, card):
        if self.game.deal.phase == "playing":
            self.act(seat, Play(card) if card else Pass())
        elif self.picked.append(card) or len(self.picked) == 3:
            self.act(seat, Give(tuple(self.picked)))
            self.picked = []

    def act(self, seat, action):
        self.game, events = act(self.game, seat, action, self.deck)
        self.log += events


def test_under_every_option_a_seat_knows_and_wins_the_same_as_by_the_rules():
    chance = random.Random(0)
    every_rules = [replace(rules, target=chance.choice((1, 9, 20, 30))) for rules in EVERY_RULES]
    tables = Tables(len(every_rules), terms_of(every_rules), np.random.default_rng(0))
    twins = {number: Twin(tables, number, rules) for number, rules in enumerate(every_rules)}
    while twins:
        at = np.array(list(twins))
        known, seats = tables.knowledge(at), tables.seat[at].tolist()
        shown = np.array([*features(known), *choices(known)]).T.tolist()
        cards = []
        for twin, seat, fast in zip(twins.values(), seats, shown, strict=True):
            real = twin.knowledge(seat)
            assert fast == [*features(real), *choices(real)]
            cards.append(twin.choose(seat, chance))
        tables.move(at, np.array([BIT.get(card, 0) for card in cards]))
        # With no cards left, the rules turn up and take the rest of the reserve by themselves.
        while len(idle := at[(tables.hands[at].sum(1) == 0) & ~tables.giving(at)]):
            tables.move(idle, 0 * idle)
        for number, seat, card in zip(at.tolist(), seats, cards, strict=True):
            twins[number].move(seat, card)
            game = twins[number].game
            assert tables.winner[number] == (-1 if game.winner is None else game.winner)
            if game.over:
                del twins[number]
            else:
                assert tuple(tables.scores[number]) == game.scores


@pytest.mark.parametrize("seed", range(3))
def test_a_seat_with_no_whim_plays_as_medium_does(seed):
    rules = Rules(target=500)
    tables = Tables(1, terms_of([rules], (NETWORK, 0, 0)), np.random.default_rng(seed))
    twin = Twin(tables, 0, rules)
    while twin.game.deal.number < 5:
        assert tables.seat[0] == 0
        assert tables.hands[0, 0] == mask(twin.game.deal.hands[0]) - mask(twin.picked)
        card = twin.choose(0, random.Random(seed))
        tables.move(tables.all, np.array([BIT.get(card, 0)]))
        play_until_choices(tables)
        twin.move(0, card)
        while len(legal_actions(view(twin.game, 0))) < 2:
            seat = view(twin.game, None).to_act[0]
            twin.act(seat, medium(view(twin.game, seat), None))
        assert tuple(tables.scores[0]) == twin.game.scores
