"""Every refusal has words, and they all come from the catalogue."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

import pytest
from marshmallow import fields
from werkzeug.exceptions import BadRequest

from parcellus_engine.rules.illegal import IllegalAction
from parcellus_service.api.all_routes import ALL_ROUTES
from parcellus_service.refusals import Refusal, games, values
from parcellus_service.refusals.channels import ChannelRefusal
from parcellus_service.refusals.values import BadValue
from parcellus_service.responses import FrameworkRefusal
from parcellus_service.schemas.actions import SCHEMAS
from parcellus_service.wording.moves import why_illegal
from parcellus_service.wording.refusals import explain
from parcellus_service.wording.refusals.values import what_is_wrong
from tests.service.wording.examples import examples, subclasses, variants_worded_alike
from tests.service.wording.made_up import bare_english

pytestmark = pytest.mark.usefixtures("translated")

GIVEN = {
    "colour": ["red", "black"],
    "fits": [(), ("9H",)],
    "kept": [(), ("9H",)],
    "diagnosis": ["A library's own English."],
    "faults": [{"поле": [values.UrlHost()]}],
    "wait": [timedelta(seconds=5), timedelta(minutes=5), timedelta(hours=5)],
    BadValue: [values.BadAddress("no_dot")],
}
# A turn lapses alike in any game that is not over, and such a game is never refused as being over.
WORDED_ALIKE = {games.TurnLapsed: [{"waiting", "playing"}], games.GameOver: [{"waiting", "playing", "abandoned"}]}
WORDERS = {Refusal: explain, IllegalAction: why_illegal, BadValue: what_is_wrong}
# A channel's refusal is worded where it is raised, which test_messages.py checks.
KINDS = [
    (kind, worder)
    for base, worder in WORDERS.items()
    for kind in subclasses(base)
    if not issubclass(kind, ChannelRefusal | games.AgainstTheRules)
]
BAD_VALUES = (None, True, -1, 1.5, 10**40, "", "ы", "ы" * 400, [], [None], [5, 5], ["9H"] * 3, [["ы"]], {}, {"ы": 1})
BAD_QUERIES = ("ы", "-1", "1.5", "\0")


@pytest.fixture
def database():
    return {}


def check_words(kind, worder):
    sentences = [(example, worder(example)) for example in examples(kind, GIVEN)]
    for example, words in sentences:
        assert "⟦" in words, example
        assert bare_english(words) == [], words
    assert variants_worded_alike(kind, sentences) == WORDED_ALIKE.get(kind, [])


@pytest.mark.parametrize(("kind", "worder"), KINDS, ids=[kind.__name__ for kind, _worder in KINDS])
def test_every_refusal_has_words(kind, worder):
    check_words(kind, worder)


@pytest.mark.parametrize("base", WORDERS)
def test_a_refusal_without_words_is_found(base):
    with pytest.raises(TypeError, match="no words"):
        check_words(type("Unworded", (base,), {"__module__": __name__}), WORDERS[base])


def test_a_variant_that_falls_into_another_ones_words_is_found():
    @dataclass
    class Widened(values.UrlNotPublic):
        network: Literal["private", "multicast"]

    with pytest.raises(AssertionError, match="multicast"):
        check_words(Widened, what_is_wrong)


def test_flasks_own_refusal_is_reworded():
    assert bare_english(explain(FrameworkRefusal(BadRequest()))) == []


def bad_bodies(schema):
    yield from ({}, {"ы": 1})
    for name, field in schema.fields.items():
        yield from ({name: value} for value in BAD_VALUES)
        if isinstance(field, fields.Nested):
            yield from ({name: body} for body in bad_bodies(field.schema))


def choices_in(schema):
    """These are sent as they are spelt, so a refusal lists them so."""
    for field in schema.fields.values():
        yield from (choice for check in field.validators for choice in getattr(check, "choices", ()))
        if isinstance(field, fields.Nested):
            yield from choices_in(field.schema)


def check_answer(answer, allowed=()):
    if answer.status >= 400:
        by_field = [words for some in answer.json.get("errors", {}).values() for words in some]
        for words in by_field or [answer.json["detail"]]:
            assert bare_english(words, allowed) == [], words


@pytest.mark.slow
def test_no_message_of_marshmallows_reaches_a_player(open_club):
    ann = open_club(PARCELLUS_RATE_LIMITS="off").join("Аня")
    game_id = ann.start("open", "open")
    for route in (route for routes in ALL_ROUTES for route in routes):
        path = route.path.replace("<game_id>", game_id)
        for body in bad_bodies(route.body) if route.body else ():
            check_answer(ann.call(route.method, path, body), {*choices_in(route.body), *SCHEMAS})
        for name in route.query.fields if route.query else ():
            for text in BAD_QUERIES if name != "wait" else ("ы", "-1"):
                check_answer(ann.call(route.method, f"{path}?{name}={text}"), {*choices_in(route.query)})
    for kind, schema in SCHEMAS.items():
        for body in bad_bodies(schema):
            check_answer(ann.send(game_id, {"type": kind, **body}), SCHEMAS)


def test_a_request_that_cannot_be_read_is_refused_in_the_language(club):
    bodies = ("", "{", "[]", "NaN", "[" * 30 + "]" * 30, '{"ы": 1, "ы": 2}', '{"ы": "\\u0000"}', " " * 70_000)
    answers = [club.stranger.post("/v1/players", raw=body) for body in bodies]
    answers += [club.stranger.get(path) for path in ("/v1/me", "/ы", "/v1/players", "/v1/rules?preset=1&preset=2")]
    for answer in answers:
        assert answer.status >= 400
        check_answer(answer, {"GET", "POST", "OPTIONS"})
