import pytest

from parcellus_client.cli.terminal import width


@pytest.fixture
def chess(ann, sign_up):
    """A club of ann's, and its other member."""
    club, bob = ann.client.create_club("Chess"), sign_up("bob")
    return bob.client.join_club(club.invite_url), bob


def test_a_newcomer_hears_of_the_consent_and_joins_by_the_link_alone(ann, visitor, fresh_name):
    link = ann.json("club", "new", "Tuesday", "Night")["invite_url"]
    name, guest = fresh_name("山田"), visitor(None)
    assert "rated ones too" in guest("join", link, status=2).stdout
    said = guest("join", f"Come along: <{link}>.", "--name", name).stdout
    assert said.index("rated ones too") < said.index("You are a member") and link not in said
    again = guest("join", link.rpartition("/")[2], "--json")
    assert "rated ones too" in again.stderr and '"Tuesday Night"' in again.stdout
    assert ann.json("clubs") == ann.client.clubs().raw
    ann("club", "hand-on", name)
    guest("club", "sit-out")
    ann("club", "sit-out")
    mine, theirs = (line for line in ann("club", "show").stdout.splitlines() if "sits out" in line)
    assert width(mine.partition("sits out")[0]) == width(theirs.partition("organiser")[0])


def test_a_club_is_named_by_name_prefix_or_id_and_doubt_lists_the_choices(ann):
    chess, two = ann.client.create_club("Chess"), ann.client.create_club("Chess Two")
    for words, meant in [(["chess"], chess), (["CHESS", "t"], two), ([two.id], two), (["--club", chess.id], chess)]:
        assert ann.json("club", "show", *words)["id"] == meant.id
    for words, status in [([], 2), (["che"], 2), (["Go"], 1)]:
        said = ann("club", "leave", *words, status=status).stderr
        assert chess.id in said and two.id in said
    assert "empty" in ann("club", "leave", "", status=2).stderr
    assert ann.json("club", "rename", "chess t", "Go")["id"] == two.id
    assert [it.name for it in ann.client.all_clubs()] == ["Chess", "Go"]


def test_what_cannot_be_undone_asks_first(ann, chess, at_terminal):
    club, bob = chess
    before = ann.client.club(club.id)
    at_terminal()
    for words in (["remove", bob.name], ["hand-on", bob.name], ["link", "--renew"]):
        assert "[y/N]" in ann("club", *words, typing="n\n", status=1).stderr
        assert "[y/N]" not in bob("club", *words, status=1).stderr
    bob("club", "leave", typing="n\n", status=1)
    assert "hand-on" in ann("club", "leave", status=1).stderr
    assert ann.client.club(club.id) == before
    assert before.invite_url not in ann("club", "link", "--renew", "--yes").stdout
    ann("club", "remove", "Chess", bob.name.upper(), typing="y\n")
    assert "That is you" in ann("club", "remove", ann.name, "--yes", status=1).stderr
    assert "delete it" in ann("club", "leave", typing="y\n").stderr
    assert not ann.client.clubs()


@pytest.mark.slow
def test_addresses_are_invited_and_withdrawn(ann, chess, confirmed):
    confirmed(ann)
    one, other = f"One.{ann.name}@example.org", f"other.{ann.name}@example.org"
    assert one in ann("club", "invite", "chess", f"{one},", other).stdout
    ann("club", "withdraw", one.lower())
    assert "no invitation" in ann("club", "withdraw", one, status=1).stderr
    assert [(it.to, it.state) for it in ann.client.club(chess[0].id).invitations] == [(other, "open")]


def test_a_name_cannot_control_the_terminal(scripted, visitor):
    club = {"created_at": "2030-01-01T00:00:00Z", "organiser": "a", "members": ["a"], "name": "\x1b[2J\nx\u202e"}
    scripted.answers += [(200, {"clubs": [{**club, "id": "1"}, {**club, "id": "2"}]}, {})] * 2
    for words, status in [(["clubs"], 0), (["club", "show"], 2)]:
        assert visitor(scripted.url)(*words, status=status).output.count('"?[2J?x?"') == 2


@pytest.mark.parametrize("command", ["clubs", "seasons", "leaderboard"])
def test_an_older_server_is_called_that(scripted, visitor, command):
    scripted.answers.append((404, {"status": 404, "code": "not_found", "detail": "No such route."}, {}))
    assert "older Parcellus" in visitor(scripted.url)(command, status=1).stderr


@pytest.mark.parametrize("name", [".", ".."])
def test_a_member_whose_name_is_dots_is_found_and_removed(ann, chess, name):
    club, bob = chess
    bob.client.update_me(name=name)
    assert bob.json("player")["name"] == ann.json("player", name)["name"] == name
    assert not bob.client.rating_history(name)
    ann("club", "remove", name, "--yes")
    assert ann.client.club(club.id).members == (ann.name,)
    # Other tests on this server need the name.
    bob.client.update_me(name=bob.name)


def test_joining_and_leaving_say_only_what_is_so(ann, chess, sign_up):
    (club, bob), link = chess, ann.client.club(chess[0].id).invite_url
    again = bob("join", link).stdout
    assert "a member already" in again and "By joining" not in again
    ann.client.remove_from_club(club.id, bob.name)
    assert "By joining" not in bob("join", link, status=1).output
    assert "You are in no club" in bob("season", "show", status=1).stderr
    cy = sign_up("cy")
    assert "By joining" in cy("join", link).stdout
    assert "deleted" not in cy("club", "leave").stdout and "deleted" in ann("club", "leave").stdout


def test_a_second_club_of_one_name_is_warned_of(ann, at_terminal):
    first = ann.client.create_club("Ann's Club")
    assert ann.json("club", "show", "\ufeffann\u2019s\u00a0club")["id"] == first.id
    assert not ann("club", "rename", "ANN'S Club").stderr
    assert first.id in ann("club", "new", "ann's club").stderr
    at_terminal()
    ann("club", "new", "Ann's Club", typing="n\n", status=1)
    assert len(ann.client.clubs()) == 2
