from tests.client.cli.test_terminal import on_terminal


def test_saying_reading_and_taking_back(ann, friends):
    game, bob, _cy = friends()
    assert "you: Well played" in ann("say", "Well", "played").stdout
    assert bob.json("say", "Thanks\n\x1b[2JYour turn: play KC")["id"] == 2
    assert f"  | {bob.name}: Thanks [2JYour turn: play KC\n" in ann("show").stdout
    assert [it["id"] for it in bob.json("talk", "--after", "1")["messages"]] == [2]
    bob("unsay", "1", status=1)
    ann("unsay", "1")
    assert bob("talk").stdout.startswith("  | 2. ")
    assert ann.client.game(game.id).seq == game.seq


def test_show_has_the_latest_few_and_talk_has_all(ann):
    game = ann.sorted_game()
    for number in range(105):
        ann.client.say(game.id, f"m{number}")
    assert (ann("show").stdout.count("  | you: "), ann("talk").stdout.count("\n")) == (5, 105)


def test_say_does_not_guess_between_games(ann):
    ann.sorted_game()
    ann("new", "house:easy", "house:easy")
    assert "Several games" in ann("say", "Hi", status=2).stderr


def test_a_title_and_a_note(ann, sign_up):
    bob = sign_up("bob")
    ann("new", bob.name, "house:easy", "--title", "Sunday cards", "--note", "Join us at spam.example")
    assert bob("games").stdout.endswith('  "Sunday cards"\n')
    shown = bob("turns").stdout
    assert '"Sunday cards"' in shown
    assert f"{ann.name}: Join us at\n" in shown


def test_muting(ann, friends):
    _game, bob, cy = friends()
    bob("say", "Boo")
    cy.client.update_me(name="..")
    for name in (bob.name, ".."):
        ann("mute", name)
    assert ann("mute").stdout == f"..\n{bob.name}\n"
    assert "Boo" not in ann("show").stdout
    ann("unmute", bob.name)
    assert "Boo" in ann("show").stdout
    assert "No player is called" in ann("mute", "nobody at all", status=1).stderr
    # Other tests on this server need the name.
    cy.client.update_me(name=cy.name)


def test_say_at_the_prompt_plays_no_card(ann, friends):
    game, _bob, _cy = friends()
    ann("table", typing="say KC\nSay Nice one!\nsay\nunsay 1\ntalk\n")
    assert [message.text for message in ann.client.messages(game.id)] == ["Nice one!"]
    assert ann.client.game(game.id).seq == game.seq


def test_talk_is_live_on_my_turn_and_while_i_wait(ann, friends):
    game, bob, _cy = friends()
    with on_terminal(ann, "table", NO_COLOR="1", COLUMNS="60") as (_, read, press):
        read("> ")
        press("Q")
        read("Q")
        bob.client.say(game.id, "界" * 60 + " hurry")
        lines = read("> Q").partition("\x1b[K")[2].splitlines()
        assert [line[:4] for line in lines] == ["  | "] * 3 + ["> Q"]
        press("C\n")
        assert "hurry" not in read("Ctrl-C")
        bob.client.say(game.id, "Ouch")
        read("Ouch")
        press("say Sorry\n")
        read("you: Sorry")


def test_talk_that_is_half_typed_when_my_turn_comes_stays_talk(ann, friends):
    game, bob, _cy = friends()
    with on_terminal(bob, "table", NO_COLOR="1") as (_, read, press):
        read("Ctrl-C")
        press("say I may ")
        read("may")
        ann.client.act(game.id, game.turn.play("QC"))
        read("> say I may")
        press("pass\n")
        read("you: I may pass")
    assert bob.client.game(game.id).turn
