import re


def test_history_and_log_agree_with_the_servers_scores(ann):
    assert "no game yet" in ann("history").stdout
    game = ann.client.create_game(["house:easy", "house:medium"])
    while not game.is_over:
        game = ann.client.act(game.id, game.turn.actions[0])
    ann.sorted_game()
    scores = "you {}, house:easy {}, house:medium {}".format(*(seat.score for seat in game.seats))
    line, tally = ann("history").stdout.splitlines()
    assert line.startswith(f"{game.created_at.astimezone():%Y-%m-%d}  {game.id}  {scores}")
    assert tally == f"You won {int(game.winner == 0)} of 1 game."
    assert ann.json("history") == ann.client.games("finished").raw
    told = re.findall(r"Score after deal (\d+): (.*)\.", ann("log", game.id).stdout)
    assert [int(deal) for deal, _ in told] == list(range(1, game.deal.number + 1))
    assert told[-1][1] == scores
    assert scores in ann("log", game.id, "--after", str(game.seq - 1)).stdout
