import pytest

from parcellus_client import Client, Refused


def test_a_link_seats_a_newcomer_on_its_own_server_and_says_when_it_is_spent(ann, visitor, fresh_name, sign_up):
    made = ann("new", "link", "house:easy").stdout
    game = ann.client.games()[0]
    assert f"\n    {game.invite_url}\n" in made and "6 days 23 hours left" in made
    assert game.on_decline == "abandon"
    hal, link, name = visitor(None), game.invite_url, fresh_name("Hal O'Neil")
    assert "--name NAME" in hal("join", link, status=2).stderr
    assert "login ADDRESS" in hal("join", link, "--name", ann.name, status=1).stderr
    assert "cut off" in hal("join", link[:-1], "--name", name, status=1).stderr
    assert "/join/" in hal("join", f"{ann.client.url}/games/{game.id}", status=1).stderr
    assert "your own table" in ann("join", link, status=1).stderr
    joined = hal("join", f"<{link.removeprefix('http://')}?from=chat>", "--name", name).stdout
    assert f"{ann.name} invites you" in joined and "set email ADDRESS" in joined
    for text in ("{}", "Come and play: {} !", "Play:{}, now", "“{}”", "[here]({})", "See http://a.example/b\n*{}*"):
        assert hal.json("join", text.format(link))["you"]["seat"] == 1
    assert "/join/" in hal("join", f"Look: {ann.client.url}/games/{game.id}", status=1).stderr
    assert "Ask whoever sent" in sign_up("cy")("join", link, status=1).stderr
    assert f'login --as "{name}"' in hal("signup", fresh_name()).stderr


def test_a_link_to_another_server_gets_no_token(ann, newcomer, fresh_name, scripted):
    link = f"{scripted.url}/join/{'a' * 31}"
    assert "PARCELLUS_TOKEN" in ann("join", link, status=2).stderr
    newcomer("signup", fresh_name())
    table = ann.client.create_game(["invite:link"] * 2).raw
    scripted.answers += [(200, table, {}), (401, {"status": 401, "code": "unauthenticated", "detail": "No."}, {})]
    assert f"--url {scripted.url} login" in newcomer("join", link, status=2).stderr
    assert [request.headers["Authorization"] for request in scripted.requests] == [None, None]


def test_a_person_is_asked_for_a_name_and_then_for_an_address(ann, newcomer, fresh_name, at_terminal):
    at_terminal()
    ann("new", "link", "invite:link")
    game, name = ann.client.games()[0], fresh_name()
    assert game.on_decline == "reopen"
    result = newcomer("join", game.invite_url, typing=f"{ann.name}\nn\n{name}\noops\n{name}@example.org\n")
    assert "Is that you?" in result.stderr and "Look for a code" in result.stdout
    assert newcomer.json("me")["email"] == f"{name}@example.org"
    assert "already" in newcomer("join", game.invite_url, "--name", "other", status=2).stderr
    told = newcomer("stand", typing="y\n").stdout
    assert "given up your seat" in told and "join LINK`" in told
    assert "`join` takes a free one" in newcomer("accept", game.id, status=1).stderr
    assert all(seat.by_link for seat in ann.client.invite(game.invite_url).seats[1:])


def test_a_newcomer_whose_seat_goes_while_they_sign_up_is_told(ann, newcomer, fresh_name, sign_up, monkeypatch):
    game, signing_up = ann.client.create_game(["invite:link", sign_up("bob").name]), Client.sign_up

    def slowly(*args, **options):
        login = signing_up(*args, **options)
        ann.client.fill(game.id, seat=1)
        return login

    monkeypatch.setattr(Client, "sign_up", slowly)
    told = newcomer("join", game.invite_url, "--name", fresh_name(), status=1).stderr
    assert "no seat left" in told and "all the same" in told
    with pytest.raises(Refused, match="not a link"):
        ann.client.invite("")
