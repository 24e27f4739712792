"""Non-interference: two games that differ only in cards that a seat cannot see look the same to it."""

import random
import re
from dataclasses import asdict, replace

import pytest

from parcellus_engine.rules import events as ev
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.event_view import event_view
from parcellus_engine.rules.evolve import evolve, fold
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.view import view
from tests.engine.rules.situations import EVERY_RULES, at_random, label

TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")


def twin_logs(rules, viewer, seed):
    """A game's log, and the same with the cards that the viewer never sees in a deal changing places."""
    log = [event for outcome in at_random(rules, seed) for event in outcome.events]
    deals, chance = [[]], random.Random(seed)
    for event in log:
        if isinstance(event, ev.CardsDealt):
            deals.append([])
        deals[-1].append(event)
    twin = deals.pop(0)
    for deal in deals:
        known = {*deal[0].hands[viewer], *(event.card for event in deal if hasattr(event, "card"))}
        known.update(*(event.received[viewer] for event in deal if isinstance(event, ev.CardsReceived)))
        hidden = chance.sample([card for card in DECK if card not in known], 24 - len(known))
        swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
        twin += [replace(event, **{k: swapped(v, swap) for k, v in asdict(event).items()}) for event in deal]
    assert log != twin
    return log, twin


def swapped(value, swap):
    return tuple(swapped(inner, swap) for inner in value) if isinstance(value, tuple) else swap.get(value, value)


@pytest.mark.slow
@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_a_seats_view_and_events_do_not_depend_on_hidden_cards(rules):
    for viewer in range(3):
        log, twin = twin_logs(rules, viewer, f"{label(rules)}{viewer}")
        one, other = fold(log[:1]), fold(twin[:1])
        for event, twin_event in zip(log[1:], twin[1:], strict=True):
            one, other = evolve(one, event), evolve(other, twin_event)
            assert view(one, viewer) == view(other, viewer)
            assert event_view(event, viewer) == event_view(twin_event, viewer)


def all_that_is_seen(club, log, viewer, look_every):
    """Play the log through the API. The viewer looks at everything, and tries moves, after some of the moves."""
    trio = [club.join(f"p{seat}") for seat in range(3)]
    me, seen, chance = trio[viewer], [], random.Random(0)
    decks = [sum(event.hands, ()) + event.reserve for event in log if isinstance(event, ev.CardsDealt)]
    setup = {"first_dealer": log[0].first_dealer, "decks": decks}
    game_id = trio[0].start("p1", "p2", rules=asdict(log[0].rules), setup=setup)
    moves = [(seat, action) for event in log for seat in range(3) if (action := ev.answer_in(event, seat))]
    for number, (seat, action) in enumerate(moves):
        if number == 3 or number % look_every == 0:
            paths = [f"/v1/games/{game_id}{part}" for part in ("", "/events", "/story", "/record", "/rules")]
            seen += map(me.get, [*paths, "/v1/games", "/v1/turns"])
            seen += wrong_moves(me, game_id, chance)
        reply = trio[seat].act(game_id, action.type, **asdict(action))
        assert reply.ok
        seen += [reply] * (seat == viewer)
    ids = [member.patch("/v1/me", {"name": f"{game_id}{seat}"}).ok["id"] for seat, member in enumerate(trio)]
    its_own = re.compile("|".join([game_id, *ids]))
    return [(reply.status, TIME.sub("TIME", its_own.sub("ID", reply.text))) for reply in seen]


def wrong_moves(me, game_id, chance):
    game = me.game(game_id)
    turn = game["you"]["turn"] or {"id": f"{game_id}-{chance.randrange(3)}-{game['seq']}"}
    lacking = [card for card in DECK if card not in game["you"]["hand"]]
    tries = [{"type": "play", "card": card} for card in chance.sample(lacking, 3)]
    tries.append({"type": "give", "cards": chance.sample(lacking, 3)})
    # Every seat's first turn was its gift, which a refusal must not tell.
    gifts = [{**tries[-1], "turn": f"{game_id}-{seat}-4"} for seat in range(3)]
    return [me.send(game_id, {"turn": turn["id"], **action}) for action in tries + gifts]


def assert_twins_look_alike(club, rules, viewer, look_every):
    logs = twin_logs(rules, viewer, label(rules))
    one, other = (all_that_is_seen(club, log, viewer, look_every) for log in logs)
    assert {status for status, _ in one} == {200, 409, 422}
    for answer, twin_answer in zip(one, other, strict=True):
        assert answer == twin_answer


@pytest.mark.slow
def test_nothing_in_the_api_depends_on_hidden_cards_through_a_whole_game(club):
    assert_twins_look_alike(club, Rules(giving="alternate"), viewer=1, look_every=4)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.slow
def test_nothing_in_the_api_depends_on_hidden_cards_under_any_options(open_club):
    club = open_club(PARCELLUS_RATE_LIMITS="off")
    for number, rules in enumerate(EVERY_RULES):
        assert_twins_look_alike(club, replace(rules, target=2), viewer=number % 3, look_every=25)


def test_nobody_sees_the_address_of_another(club):
    ann = (trio := club.trio(mail=True))[0]
    game_id = club.playing(trio, rules={"target": 1})
    club.play_out(trio, game_id)
    for part in ("", f"/{game_id}", f"/{game_id}/events", f"/{game_id}/story", f"/{game_id}/record"):
        assert "@" not in str(ann.get(f"/v1/games{part}").ok)


def test_a_game_in_which_i_have_no_seat_is_like_one_that_does_not_exist(club):
    trio, outsider = club.trio(), club.join("dee")
    game_id = club.playing(trio, rules={"target": 1})
    action = trio[1].turn(game_id)["actions"][0]
    nothing = outsider.get("/v1/games/0000000000")
    assert nothing.refusal == (404, "not_found")
    for _ in ("during the game", "after it"):
        assert outsider.send(game_id, action).text == nothing.text
        for part in ("", "?after=99&wait=50", "/events", "/story", "/record", "/rules"):
            assert outsider.get(f"/v1/games/{game_id}{part}").text == nothing.text
        club.play_out(trio, game_id)
