import re
from html import unescape

import pytest
import yaml

from parcellus_service.api.spec import openapi_yaml
from parcellus_service.refusals.codes import CODES


@pytest.fixture
def database():
    return {}


@pytest.fixture
def reference(club):
    return club.stranger.get("/docs").text


def entry(reference, name):
    found = reference.partition(f'id="{name}"')[2].partition("</article>")[0]
    return " ".join(unescape(re.sub("<[^>]*>", "", found)).split())


@pytest.mark.slow
def test_every_operation_and_schema_is_there_and_in_the_contents(reference):
    spec = yaml.safe_load(openapi_yaml())
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            assert f"{method.upper()} {path}" in entry(reference, operation["operationId"])
            assert f'href="#{operation["operationId"]}"' in reference
    for name, schema in spec["components"]["schemas"].items():
        assert all(field in entry(reference, f"schema-{name}") for field in schema.get("properties", ["This is"]))


def test_an_operation_shows_its_parameters_body_example_answer_and_errors(reference):
    shown = entry(reference, "create_game")
    for part in (
        "Idempotency-Key string header",
        "opponents array of string required",
        "At least 1; at most 2592000; 259200 by default.",
        '"opponents": [ "house:easy"',
        "201 Created: Game, with Location",
        "422 unknown_player",
    ):
        assert part in shown
    assert f"turn_over 409{CODES['turn_over'][1].replace('`', '')}" in entry(reference, "error-turn_over")


def test_every_link_leads_somewhere_on_this_server(reference):
    ids = re.findall(r' id="([^"]+)"', reference)
    assert len(ids) == len(set(ids))
    for target in re.findall(r'(?:href|src)="([^"]+)"', reference):
        assert target[1:] in ids if target[0] == "#" else re.match("/(?!/)", target)
