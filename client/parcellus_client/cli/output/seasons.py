"""A season on a terminal: how far it is, its standings and its games."""

from parcellus_client.cli.output.grid import draw_grid
from parcellus_client.cli.output.wording import counted, player_name, quoted
from parcellus_client.cli.terminal import say, styled
from parcellus_client.cli.times import local_time, seconds_in_words
from parcellus_client.club import Club
from parcellus_client.season import Season, SeasonGame, SeasonSummary


def season_line(season: SeasonSummary, club: Club) -> str:
    facts = [f"club {quoted(club.name)}", *["rated"] * season.rated, _progress(season)]
    return f"{season.id}  {quoted(season.name)}  ({'; '.join(facts)})"


def _progress(season: SeasonSummary) -> str:
    if season.finished_at:
        return f"finished {local_time(season.finished_at, '%Y-%m-%d')}"
    if season.round == 0:
        return f"starting, with {counted(season.planned_rounds, 'round')}"
    return f"round {season.round} of {season.planned_rounds}"


def draw_heading(season: Season) -> None:
    title = f"Season {quoted(season.name)} ({season.id}) of the club {quoted(season.club.name)}"
    say(styled(f"{title}: {_progress(season)}", bold=True, fg="cyan"))


def draw_standings(season: Season, my_id: str) -> None:
    rows = [
        [
            str(it.place),
            player_name(it.name) + (" (you)" if it.player == my_id else ""),
            f"{it.points:g}",
            *map(str, (it.played, it.wins, it.score)),
            "not in the club" if it.name in season.left else "sits out" if it.name in season.sitting_out else "",
        ]
        for it in season.standings
    ]
    mine = [at for at, it in enumerate(season.standings) if it.player == my_id]
    draw_grid(["", "", "points", "played", "wins", "score", ""], rows, to_left=(1, 6), bold=mine)


def draw_season(season: Season, my_id: str, program: str) -> None:
    draw_heading(season)
    target, turn = counted(season.rules.get("target", 0), "point"), seconds_in_words(season.turn_seconds)
    say(f"Its games are {'rated' if season.rated else 'not rated'}, and go to {target}. Each turn has {turn}.")
    if season.ended_by_organiser:
        say("The organiser ended it early.")
    elif season.next_round_by and season.round:
        due = local_time(season.next_round_by)
        say(f"The next round starts once this one's games are over or paused, and by {due} at the latest.")
    say()
    draw_standings(season, my_id)
    for played in season.rounds:
        say()
        say(styled(f"Round {played.number}", bold=True))
        for game in played.games:
            say(styled(f"  {_game_line(season, game)}", bold=game.your_seat is not None))
    say()
    if any(played.games for played in season.rounds):
        say(styled(f"`{program}show ID` shows a game, `watch ID` follows it, and `replay ID` goes over it.", dim=True))
    elif not season.is_over:
        say(f"The first round is being dealt. `{program}season show {season.id}` lists its games.")


def _game_line(season: Season, game: SeasonGame) -> str:
    names = ["you" if seat == game.your_seat else player_name(name) for seat, name in enumerate(game.players)]
    notes = [
        " (resigned)" if resigned else " (stand-in)" if stand_in else ""
        for resigned, stand_in in zip(game.resigned, game.stand_in, strict=True)
    ]
    scores = ", ".join(f"{name} {score}{note}" for name, score, note in zip(names, game.scores, notes, strict=True))
    state = "paused" if game.paused else game.status
    if game.points:
        state += f"; season points {', '.join(f'{points:g}' for points in game.points)}"
    elif game.dropped or season.is_over:
        state = "not counted"
    return f"{game.id}  {scores}  ({state})"
