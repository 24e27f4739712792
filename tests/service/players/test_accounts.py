import pytest

from parcellus_service.addresses import read_address
from parcellus_service.refusals.values import BadValue
from parcellus_service.wording.refusals.values import what_is_wrong

ADDRESS = "ann@example.org"


def confirm(member, code):
    return member.post("/v1/me/email/confirm", {"code": code})


def log_in(club, address):
    assert club.stranger.post("/v1/logins", {"email": address}).status == 202
    return club.stranger.post("/v1/tokens", {"code": club.code_for(ADDRESS)})


def test_humans_and_bots_start_with_their_own_settings(club):
    human = club.stranger.post("/v1/players", {"name": "ann"})
    both = {"email": None, "email_confirmed": False, "notify_email": True}
    assert human.status == 201
    assert human.json["player"].items() >= {**both, "kind": "human", "auto_accept": False, "auto_pass": True}.items()
    bot = club.join("bo").get("/v1/me").ok
    assert bot.items() >= {**both, "name": "bo", "kind": "bot", "auto_accept": True, "auto_pass": False}.items()


def test_a_change_touches_only_what_it_names(club):
    ann = club.join("ann", email=ADDRESS)
    before = ann.get("/v1/me").ok
    assert ann.patch("/v1/me", {}).ok == ann.patch("/v1/me", {"email": ADDRESS}).ok == before
    assert ann.patch("/v1/me", {"notify_email": False}).ok == ann.get("/v1/me").ok == {**before, "notify_email": False}


def test_a_server_with_a_signup_code_asks_for_it(open_club):
    stranger = open_club(PARCELLUS_SIGNUP_CODE="sésame").stranger
    for given in ({}, {"signup_code": "sesame"}):
        assert stranger.post("/v1/players", {"name": "ann", **given}).refusal == (403, "signup_code_needed")
    assert stranger.post("/v1/players", {"name": "ann", "signup_code": "sésame"}).status == 201


def test_an_unconfirmed_claim_neither_blocks_nor_captures_the_owner(club):
    claimant = club.join("claimant", email=ADDRESS, confirmed=False)
    claimants_code = club.code_for(ADDRESS)
    assert club.stranger.post("/v1/logins", {"email": ADDRESS}).status == 202
    assert [notice.address for notice in club.notices("login_code")] == [""]
    ann = club.join("ann", email=ADDRESS, confirmed=False)
    assert confirm(ann, claimants_code).refusal == (422, "wrong_code")
    assert confirm(ann, club.code_for(ADDRESS)).ok["email_confirmed"]
    assert confirm(claimant, claimants_code).refusal == (409, "email_taken")
    assert log_in(club, ADDRESS.upper()).ok["player"]["name"] == "ann"


def test_a_new_address_needs_its_own_code(club):
    ann = club.join("ann", email=ADDRESS, confirmed=False)
    old_code = club.code_for(ADDRESS)
    assert ann.patch("/v1/me", {"email": "other@example.org"}).ok
    assert confirm(ann, old_code).refusal == (422, "wrong_code")
    assert confirm(ann, club.code_for("other@example.org")).ok["email_confirmed"]
    assert not ann.patch("/v1/me", {"email": ADDRESS}).ok["email_confirmed"]
    assert ann.patch("/v1/me", {"email": None}).ok["email"] is None


def test_asking_to_log_in_does_not_tell_whether_an_address_is_known(club):
    club.join("ann", email=ADDRESS)
    known, unknown = (club.stranger.post("/v1/logins", {"email": email}) for email in (ADDRESS, "who@example.org"))
    assert (known.status, known.text) == (unknown.status, unknown.text)
    assert [notice.address for notice in club.notices("login_code")] == [ADDRESS, ""]


@pytest.mark.parametrize(
    "text", ["", "ann", "ann@", "ann@example", "a@b@example.org", "Ann <a@example.org>", "a@example.org\nBcc: b@x.org"]
)
def test_what_is_not_one_plain_address_is_refused(text):
    with pytest.raises(BadValue) as refused:
        read_address(text)
    assert what_is_wrong(refused.value)


def test_an_international_domain_is_kept_in_the_form_that_mail_servers_take():
    assert read_address(" Ann@Bücher.example.org ") == "Ann@xn--bcher-kva.example.org"
