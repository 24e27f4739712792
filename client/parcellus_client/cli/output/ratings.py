"""A leaderboard, and one player's rating."""

from collections.abc import Sequence

from parcellus_client.cli.output.chart import draw_rating_chart
from parcellus_client.cli.output.grid import draw_grid
from parcellus_client.cli.output.wording import counted, player_name
from parcellus_client.cli.terminal import say, styled
from parcellus_client.leaderboard import Rating, RatingPoint


def draw_leaderboard(rows: Sequence[Rating], my_id: str, *, numbered: bool) -> None:
    """The server does not say how many stand above a later page, so only the first is `numbered`."""
    lines = [
        [
            str(at + 1) if numbered else "",
            player_name(row.name) + (" (you)" if row.player == my_id else ""),
            f"{row.rating:.0f}",
            *(("", "") if row.kind == "house" else (str(row.games), str(row.wins))),
            "fixed" if row.kind == "house" else "provisional" if row.provisional else "",
        ]
        for at, row in enumerate(rows)
    ]
    mine = [at for at, row in enumerate(rows) if row.player == my_id]
    draw_grid(["", "", "rating", "games", "wins", ""], lines, to_left=(1, 5), bold=mine)


def draw_player(row: Rating, points: Sequence[RatingPoint]) -> None:
    """`points` are the latest, oldest first."""
    who = player_name(row.name)
    if row.rating is None:
        say(f"{who} has no rating yet: it comes with the first rated game that counts.")
    elif row.kind == "house":
        say(styled(f"{who} has a fixed rating of {row.rating:.0f}.", bold=True))
    else:
        say(styled(f"{who} has a rating of {row.rating:.0f}, give or take {row.deviation:.0f}.", bold=True))
        say(f"{counted(row.games, 'rated game')}, {counted(row.wins, 'win')}.")
        if row.provisional:
            say("The rating is provisional until more games make it sure.")
    if points:
        say()
        draw_rating_chart([points[0].before, *(point.rating for point in points)], points[-1].number)
        say()
    if (record := row.record) and record.games:
        how = f"ahead in {record.ahead}, level in {record.level} and behind in {record.behind}"
        say(f"In {counted(record.games, 'rated game')} with {who}, you came {how}.")
    elif record:
        say(f"No rated game of yours with {who} has counted yet.")
