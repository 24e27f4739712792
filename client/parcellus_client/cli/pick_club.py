"""Which club or season is meant by a name, the start of one, an id, or nothing."""

import contextlib
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from parcellus_client.cli.invocation import Invocation, WrongUsage, refusal
from parcellus_client.cli.output.clubs import club_line
from parcellus_client.cli.output.seasons import season_line
from parcellus_client.cli.output.wording import quoted
from parcellus_client.cli.terminal import harmless, say
from parcellus_client.club import Club
from parcellus_client.errors import Refused
from parcellus_client.season import SeasonSummary

Named = TypeVar("Named", Club, SeasonSummary)

NO_CLUBS = "You are in no club. `parcellus club new NAME` makes one, and `parcellus join LINK` joins one."
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u201e\u2010\u2013\u2014", '\'\'"""---')
_TO_START = "A club's organiser starts one with `parcellus season start NAME --rounds N`."
_FORMER_CLUBS = "The seasons of a club that you are no longer in are hidden, but `parcellus games` lists your games."


@contextlib.contextmanager
def unless_older_server(what: str) -> Iterator[None]:
    """For a list that every newer server has."""
    try:
        yield
    except Refused as error:
        if error.code != "not_found":
            raise
        raise refusal(404, "not_found", f"This server has no {what}: it runs an older Parcellus.") from error


def my_clubs(run: Invocation) -> list[Club]:
    with unless_older_server("clubs"):
        return list(run.client.all_clubs())


def choose_club(run: Invocation, typed: str | None, *, to_organise: bool = False) -> Club:
    """With no name it is my only club, or `to_organise` the only one that I organise."""
    if not (clubs := my_clubs(run)):
        raise refusal(404, "not_found", NO_CLUBS)
    if typed is None:
        return _one("club", [club for club in clubs if to_organise and club.is_mine] or clubs, club_line)
    return _one("club", _called(run, "club", typed, clubs, club_line), club_line)


def my_seasons(run: Invocation, club: str | None) -> list[tuple[Club, SeasonSummary]]:
    """Those of one club, or else of all mine."""
    clubs = my_clubs(run) if club is None else [choose_club(run, club)]
    return [(it, season) for it in clubs for season in run.client.all_seasons(it.id)]


def no_seasons(run: Invocation, club: str | None) -> str:
    if club is not None:
        return f"That club has no season yet. {_TO_START}"
    why = f"Your clubs have no season yet. {_TO_START}" if my_clubs(run) else NO_CLUBS
    return f"{why} {_FORMER_CLUBS}"


def choose_season(run: Invocation, typed: str | None, club: str | None) -> SeasonSummary:
    """With no name it is the only one that is running, or else the only one."""
    found = my_seasons(run, club)
    if not found:
        raise refusal(404, "not_found", no_seasons(run, club))
    seasons, clubs = [season for _, season in found], {season.id: it for it, season in found}

    def describe(season: SeasonSummary) -> str:
        return season_line(season, clubs[season.id])

    if typed is None:
        return _one("season", [season for season in seasons if not season.is_over] or seasons, describe)
    return _one("season", _called(run, "season", typed, seasons, describe), describe)


def _called(
    run: Invocation, noun: str, typed: str, among: Sequence[Named], describe: Callable[[Named], str]
) -> list[Named]:
    """The closest kind of match decides, so that Chess can be told from Chess Two."""
    if not (wanted := folded(typed)):
        raise WrongUsage(f"The {noun}'s name is empty.")
    matches = (
        [it for it in among if it.id == wanted]
        or [it for it in among if it.name == typed]
        or [it for it in among if folded(it.name) == wanted]
        or [it for it in among if folded(it.name).startswith(wanted)]
        # Fewer letters are likelier a slip for a name, and would match some id by chance.
        or [it for it in among if len(wanted) >= 4 and it.id.startswith(wanted)]
    )
    if matches:
        return matches
    error = refusal(404, "not_found", f"No {noun} of yours is called {quoted(typed[:60])}.")
    with run.advising(not_found=["You have:", *(f"  {describe(it)}" for it in among)]):
        raise error


def folded(text: str) -> str:
    """Without what a keyboard or a paste changes unseen: case, spacing, the kind of quote or dash, hidden marks."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_MARKS)
    return " ".join("".join(sign for sign in plain if unicodedata.category(sign) != "Cf").split())


def mind_twins(run: Invocation, name: str, *, renamed: str | None = None) -> None:
    """Before a club gets a name that another of mine has."""
    if twins := [it for it in my_clubs(run) if folded(it.name) == folded(name) and it.id != renamed]:
        say(f"You have a club of that name already: {club_line(twins[0])}", err=True)
        say("With two, commands will need a club's id. `parcellus club rename` changes a name.", err=True)
        run.check_with_person("Use the name again?")


def _one(noun: str, matches: Sequence[Named], describe: Callable[[Named], str]) -> Named:
    if len(matches) == 1:
        return matches[0]
    lines: list[str] = [f"  {harmless(describe(it))}" for it in matches]
    how = "Choose one with --club, by its name or id" if noun == "club" else "Add the name or id of one"
    raise WrongUsage("\n".join([f"Several {noun}s could be meant. {how}:", *lines]))
