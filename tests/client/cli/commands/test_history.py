import re


def test_history_and_log_agree_with_the_servers_scores(ann):
    assert "no game yet" in ann("history").stdout
    game = ann.client.create_game(["house:easy", "house:medium"])
    while not game.is_over:
        game = ann.client.act(game.id, game.turn.actions[0])
    ann.sorted_game()
    scores = "you {}, house:easy {}, house:medium {}".format(*(seat.score for seat in game.seats))
    line, tally = ann("history").stdout.splitlines()
    assert line.startswith(f"{game.finished_at.astimezone():%Y-%m-%d}  {game.id}  {scores}")
    assert tally == f"You won {int(game.winner == 0)} of 1 game."
    assert ann.json("history") == ann.client.games("finished").raw
    told = re.findall(r"Score after deal (\d+): (.*)\.", ann("log", game.id).stdout)
    assert [int(deal) for deal, _ in told] == list(range(1, game.deal.number + 1))
    assert told[-1][1] == scores
    assert scores in ann("log", game.id, "--after", str(game.seq - 1)).stdout


def test_games_go_by_when_they_ended_and_practice_is_not_counted(ann):
    house, short = ["house:easy"] * 2, {"target": 1}
    older, practice = ann.client.create_game(house, rules=short), ann.client.create_game(house, rules=short, setup={})
    never = ann.client.call_off(ann.client.create_game(["invite:link", "invite:link"]).id)
    running, mine = ann.client.create_game(["invite:link", "invite:link"]), ann.sorted_game()
    for game in (practice, older):
        while not game.is_over:
            game = ann.client.act(game.id, game.turn.actions[0])
    lines = ann("games").stdout.splitlines()
    assert [line.split()[0] for line in lines] == [it.id for it in (mine, running, older, practice, never)]
    assert "6 days 23 hours left" in lines[1] and f"ended {game.finished_at.astimezone():%Y-%m-%d}" in lines[2]
    assert "(practice; over" in lines[3] and "never began" in lines[4]
    assert ann("games", "--status", "finished").stdout.splitlines() == lines[2:4]
    assert ann.json("games") == ann.client.games().raw
    assert [it["id"] for it in ann.json("games", "--shelf", "unplayed")["games"]] == [never.id]
    assert f"You won {int(game.winner == 0)} of 1 game, not counting 1 practice game." in ann("history").stdout
