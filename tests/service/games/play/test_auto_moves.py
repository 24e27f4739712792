"""Moves that are made for a seat: `auto_pass`, `auto_accept` and the house bots."""


def up_to_cys_turn_with_no_fit(club, trio):
    """On AC only a black nine fits, and cy has none."""
    game_id = club.playing(trio)
    assert trio[1].act(game_id, "play", card="AC").ok
    return game_id


def test_with_auto_pass_i_am_passed_for_at_once_when_nothing_fits_and_not_notified(club):
    ann, _, cy = trio = club.trio(mail=True)
    assert cy.patch("/v1/me", {"auto_pass": True}).ok
    game = ann.game(up_to_cys_turn_with_no_fit(club, trio))
    assert (game["deal"]["passed"], game["to_act"]) == ([2], [0])
    assert [notice.seat for notice in club.notices("turn")] == [0, 1, 2, 1, 0]


def test_auto_pass_leaves_the_choice_to_me_when_a_card_fits(club):
    trio = club.trio(auto_pass=True)
    assert trio[1].game(club.playing(trio))["to_act"] == [1]


def test_an_automatic_pass_is_logged_exactly_like_a_chosen_one(club):
    ann, _, cy = trio = club.trio()
    chosen = up_to_cys_turn_with_no_fit(club, trio)
    assert cy.act(chosen, "pass").ok
    assert cy.patch("/v1/me", {"auto_pass": True}).ok
    automatic = up_to_cys_turn_with_no_fit(club, trio)
    assert club.log(automatic, "seq", "type", "version", "data") == club.log(chosen, "seq", "type", "version", "data")
    assert ann.events(automatic)[-1]["type"] == "passed"


def test_switching_auto_pass_on_settles_a_turn_that_is_open_and_a_late_pass_is_a_repeat(club):
    cy = (trio := club.trio())[2]
    game_id = up_to_cys_turn_with_no_fit(club, trio)
    (action,) = cy.turn(game_id)["actions"]
    assert cy.patch("/v1/me", {"auto_pass": True}).ok
    game = cy.game(game_id)
    assert game["to_act"] == [0]
    assert cy.send(game_id, action).ok == game


def test_switching_auto_accept_on_answers_an_invitation(club):
    ann, bo = club.join("ann"), club.join("bo", kind="human")
    game_id = ann.start("bo", "house:easy")
    assert ann.game(game_id)["status"] == "waiting"
    assert bo.patch("/v1/me", {"auto_accept": True}).ok
    assert ann.game(game_id)["status"] == "playing"


def test_a_game_never_waits_for_the_house_even_across_restarts(open_club):
    ann = open_club().join("ann")
    game = ann.game(ann.start("house:easy", "house:medium"))
    while game["status"] == "playing":
        assert game["to_act"] == [0]
        if game["deal"]["phase"] == "giving":
            ann.club = open_club()
        game = ann.send(game["id"], game["you"]["turn"]["actions"][0]).ok
    assert game["status"] == "finished"
