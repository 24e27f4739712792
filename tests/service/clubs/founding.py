"""A club for a test to start from."""

import re

import pytest

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def found(organiser, *members, name="Sunday club"):
    """Returns the club's path."""
    path = "/v1/clubs/" + organiser.post("/v1/clubs", {"name": name}).ok["id"]
    for member in members:
        assert member.post(f"{link_of(organiser, path)}/join").ok
    return path


def link_of(organiser, path):
    return "/v1/club-invites/" + organiser.get(path).ok["invite_url"].partition("/clubs/join/")[2]


def invite(organiser, path, *addresses):
    return organiser.post(f"{path}/invitations", {"addresses": addresses})


def personal_token(mail):
    return re.search(r"/clubs/invited/(\w+)$", mail.text, re.MULTILINE)[1]
