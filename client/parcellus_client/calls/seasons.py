"""The calls of `Client` that are about a club's seasons."""

from collections.abc import Iterator, Sequence
from functools import partial

from parcellus_client.answer import Json
from parcellus_client.calls.clubs import club_path
from parcellus_client.calls.connection import Connection, given, keyed, segment
from parcellus_client.page import Page, every_item, read_page
from parcellus_client.season import Season, SeasonSummary


class SeasonCalls(Connection):
    def start_season(
        self,
        club_id: str,
        name: str,
        rounds: int,
        *,
        players: Sequence[str] | None = None,
        round_seconds: int | None = None,
        turn_seconds: int | None = None,
        preset: str | None = None,
        rules: Json | None = None,
        rated: bool = False,
        idempotency_key: str | None = None,
    ) -> Season:
        """Start a season in a club that I organise. Give a key to make your own repeats safe as well."""
        body = given(name=name, rounds=rounds, players=None if players is None else list(players), rated=rated)
        body |= given(round_seconds=round_seconds, turn_seconds=turn_seconds, preset=preset, rules=rules)
        path, headers = f"{club_path(club_id)}/seasons", keyed(idempotency_key)
        return self._request("POST", path, Season.from_json, body=body, headers=headers, repeatable=True)

    def seasons(self, club_id: str, *, limit: int | None = None, cursor: str | None = None) -> Page[SeasonSummary]:
        """A page of a club's seasons, newest first."""
        path, query = f"{club_path(club_id)}/seasons", given(limit=limit, cursor=cursor)
        return self._request("GET", path, partial(read_page, SeasonSummary, "seasons"), query=query)

    def all_seasons(self, club_id: str) -> Iterator[SeasonSummary]:
        return every_item(lambda cursor: self.seasons(club_id, cursor=cursor))

    def season(self, season_id: str) -> Season:
        return self._request("GET", _season_path(season_id), Season.from_json)

    def standings_csv(self, season_id: str) -> bytes:
        """For a spreadsheet, as the server wrote it: UTF-8 with a byte order mark."""
        return self._transport.csv(f"{_season_path(season_id)}/standings.csv")

    def games_csv(self, season_id: str) -> bytes:
        """Like `standings_csv`, with a line for each game."""
        return self._transport.csv(f"{_season_path(season_id)}/games.csv")

    def end_season(self, season_id: str) -> Season:
        """End it early. Games that are under way go on, but do not count for it."""
        return self._request("POST", f"{_season_path(season_id)}/end", Season.from_json)

    def sit_out_rounds(self, season_id: str, *, out: bool = True) -> Season:
        """Have no seat in the rounds that are still to come. `out=False` takes that back."""
        return self._request("PUT" if out else "DELETE", f"{_season_path(season_id)}/sit-out", Season.from_json)


def _season_path(season_id: str) -> str:
    return f"/seasons/{segment(season_id)}"
