"""The letters of a season: its start, and the standings after each round and at its end."""

from ...seasons.bulletin import Bulletin, bulletin_of
from ...seasons.entrants import entrants_of
from ...seasons.news import RoundEnded, SeasonEnded, SeasonStarted, season_to_tell_of
from ...seasons.own_part import part_in
from ...seasons.season import Season
from ...seasons.standings import Standing
from ...wording import _, ngettext, pgettext
from ...wording.formats import all_of, exactly
from ...wording.season_news import own_place, points_text, who_won_season
from ...wording.seats import player_name
from .club_scene import ClubScene, framed, sitting_out_options
from .declaring import club_letter
from .letter import Block, Buttons, Callout, Letter, Link, Paragraph, Points, Ranking, Row
from .passages import button

# A longer table is cut to its top, and the reader's row with those next to it.
MOST_ROWS = 15
_TOP_ROWS = 10


@club_letter(SeasonStarted)
def started_letter(scene: ClubScene, details: SeasonStarted) -> Letter | None:
    if (season := season_to_tell_of(scene.tx, details)) is None:
        return None
    match part_in(scene.tx, season, scene.member.id):
        case "playing":
            mine = _("You play in this season. We write whenever it is your turn in one of its games.")
        case "sits_out":
            mine = _("You are in this season, but sit out its remaining rounds.")
        case None:
            mine = _("You do not play in this season. You can watch its games, and we will send you the standings.")
    terms = Points(_terms(season, len(entrants_of(scene.tx, season))))
    blocks = [Callout(mine), terms, *_options(scene, season, cut=False)]
    subject = _("The season “{season}” has begun", season=season.name)
    return framed(scene, subject, subject, *blocks)


@club_letter(RoundEnded)
def round_letter(scene: ClubScene, details: RoundEnded) -> Letter | None:
    if (season := season_to_tell_of(scene.tx, details)) is None:
        return None
    bulletin = bulletin_of(scene.tx, season)
    if any(number <= details.round for number in bulletin.open):
        title = standings_title(season)
    else:
        title = _("The standings of “{season}” after round {round}", season=season.name, round=details.round)
    return framed(scene, title, title, *standings_blocks(scene, season, bulletin, after=details.round))


@club_letter(SeasonEnded)
def ended_letter(scene: ClubScene, details: SeasonEnded) -> Letter | None:
    if (season := season_to_tell_of(scene.tx, details)) is None:
        return None
    title = standings_title(season)
    return framed(scene, title, title, *standings_blocks(scene, season, bulletin_of(scene.tx, season)))


def standings_title(season: Season) -> str:
    if season.finished_at:
        return _("The final standings of “{season}”", season=season.name)
    return _("The standings of “{season}” so far", season=season.name)


def standings_blocks(
    scene: ClubScene, season: Season, bulletin: Bulletin, *, after: int | None = None, whole: bool = False
) -> list[Block]:
    """`after` is the round whose end is the news."""
    rows, mine = bulletin.standings, bulletin.row_of(scene.member.id)
    first = []
    if season.finished_at:
        first.append(who_won_season([row.name for row in bulletin.leaders], mine in bulletin.leaders))
    elif not bulletin.counted:
        first.append(_("No game counts yet."))
    if mine and bulletin.counted:
        first.append(own_place(mine.place, len(rows), mine.points))
    blocks: list[Block] = [Callout(" ".join(first))] if first else []
    shown = (rows if whole else _excerpt(rows, mine)) if bulletin.counted else []
    if shown:
        blocks.append(Ranking(_columns(), pgettext("column", "Name"), tuple(_row(it, it is mine) for it in shown)))
    if cut := len(rows) - len(shown) if shown else 0:
        blocks.append(Paragraph(ngettext("{n} row is left out here.", "{n} rows are left out here.", cut)))
    if state := _how_it_ended(season, bulletin) if season.finished_at else _how_it_goes(scene, season, bulletin, after):
        blocks.append(Paragraph(" ".join(state)))
    return [*blocks, *_options(scene, season, cut=cut > 0)]


def _terms(season: Season, players: int) -> tuple[str, ...]:
    target = season.rules.target
    rounds = _(
        "A round starts when the games of the last are over or paused, or after {time} at most.",
        time=exactly(season.round_seconds),
    )
    return (
        ngettext("It has {n} player.", "It has {n} players.", players),
        ngettext(
            "It has {n} round, with one game for each player.",
            "It has {n} rounds, with one game a round for each player.",
            season.planned_rounds,
        ),
        *([rounds] if season.planned_rounds > 1 else []),
        ngettext("A game is a race to {n} point.", "A game is a race to {n} points.", target),
        _("A player has {time} for each turn.", time=exactly(season.turn_seconds)),
        _("The three places in a game give 2, 1 and 0 season points, and level players share theirs."),
        _("The games are rated, so they change their players' public ratings.")
        if season.rated
        else _("The games are not rated."),
    )


def _how_it_ended(season: Season, bulletin: Bulletin) -> list[str]:
    says = []
    if season.ended_by_organiser:
        says.append(_("The organiser has ended the season early."))
    elif season.last_round < season.planned_rounds:
        says.append(_("The season ended early, since too few players were left."))
    if bulletin.open:
        says.append(
            ngettext(
                "{n} game was still under way then. It can be played to its end, but does not count for the season.",
                "{n} games were still under way then. They can be played to their ends, but do not count for the "
                "season.",
                len(bulletin.open),
            )
        )
    return says


def _how_it_goes(scene: ClubScene, season: Season, bulletin: Bulletin, after: int | None) -> list[str]:
    says, up_to = [], after or season.round
    if late := sum(number <= up_to for number in bulletin.open):
        says.append(
            ngettext(
                "{n} game of round {round} or earlier is still under way, and is not counted yet.",
                "{n} games of round {round} or earlier are still under way, and are not counted yet.",
                late,
                round=up_to,
            )
        )
    if early := sum(number > up_to for number in bulletin.counted):
        says.append(
            ngettext(
                "{n} game of a later round is counted already.", "{n} games of later rounds are counted already.", early
            )
        )
    if season.round:
        says.append(_("The season is in round {round} of {rounds}.", round=season.round, rounds=season.last_round))
    if season.next_round_by and part_in(scene.tx, season, scene.member.id) == "sits_out":
        says.append(_("You sit out its remaining rounds."))
    entrants = entrants_of(scene.tx, season).values()
    if out := [player_name(it.name) for it in entrants if it.state == "sits_out"]:
        says.append(_("Sitting out: {names}.", names=all_of(out)))
    if gone := [player_name(it.name) for it in entrants if it.state == "left"]:
        says.append(_("No longer in the club: {names}.", names=all_of(gone)))
    return says


def _excerpt(rows: list[Standing], mine: Standing | None) -> list[Standing]:
    if len(rows) <= MOST_ROWS:
        return rows
    own = rows.index(mine) if mine else 0
    return [row for at, row in enumerate(rows) if at < _TOP_ROWS or abs(at - own) <= 1]


def _columns() -> tuple[str, ...]:
    return (
        pgettext("narrow column", "Points"),
        pgettext("narrow column", "Wins"),
        pgettext("narrow column", "Score"),
        pgettext("narrow column: games played", "Games"),
    )


def _row(row: Standing, own: bool) -> Row:
    name = _("{name} (you)", name=player_name(row.name)) if own else player_name(row.name)
    return Row(row.place, name, (points_text(row.points), str(row.wins), str(row.score), str(row.played)), own)


def _options(scene: ClubScene, season: Season, *, cut: bool) -> list[Block]:
    label = _("See the season, once you have logged in with this address")
    page = Link(label, f"{scene.tx.settings.public_url}/seasons/{season.id}")
    if not scene.reply_to:
        may_sit_out = season.next_round_by and part_in(scene.tx, season, scene.member.id) == "playing"
        how = Paragraph(_("On the season's page you can sit out its remaining rounds."))
        return [how, page] if may_sit_out else [page]
    offered = sitting_out_options(scene)
    if cut:
        offered.insert(0, (pgettext("Reply “…” …", "for the whole table"), pgettext("reply word", "standings")))
    elif not season.finished_at:
        offered.insert(
            0, (pgettext("Reply “…” …", "at any time, to see who leads"), pgettext("reply word", "standings"))
        )
    buttons = tuple(button(purpose, typed, scene.reply_to) for purpose, typed in offered)
    return [Buttons(buttons), page] if buttons else [page]
