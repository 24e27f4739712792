"""The letter that answers a reply to a club's mail: what was done, and then how its reader stands now."""

from dataclasses import replace

from ...clubs.answering import Standing, standing_of
from ...clubs.membership import member_count
from ...clubs.tokens import ClubQuestion
from ...notices.claims import Notice
from ...seasons.bulletin import bulletin_of
from ...seasons.season import seasons_of_club
from ...storage.store import Transaction
from ...wording import _, ngettext, pgettext
from ...wording.formats import short_moment
from ...wording.refusals import explain
from ...wording.seats import player_name
from ..replies.club_outcomes import ClubAnswer, ClubOutcome, ClubStartQuestion
from ..replies.outcomes import Question
from .club_scene import (
    ClubScene,
    club_scene_for,
    framed,
    invited_options,
    member_options,
    sitting_out_option,
    what_parcellus_is,
)
from .declaring import letter
from .help import list_of_games
from .languages import language_is_set, other_languages
from .letter import Block, Buttons, Callout, Letter, Paragraph, Talk
from .outcomes import Words, about_mail
from .passages import button
from .questions import ask
from .seasons import standings_blocks, standings_title
from .stakes import limit_on_absences


@letter(ClubStartQuestion)
@letter(ClubAnswer)
def club_answer_letter(tx: Transaction, notice: Notice, details: ClubAnswer) -> Letter | None:
    standing, outcome, of_mail = standing_of(tx, details.club_id, notice.address), details.outcome, details.about_mail
    player = standing.player
    if notice.player_id and (player is None or player.id != notice.player_id or player.blocked):
        return None
    question = _question(details, standing)
    scene = club_scene_for(tx, notice, details.club_id, standing, question)
    says: list[str] = []
    if outcome and outcome.what == "standings" and scene.is_member and (latest := _latest_standings(scene)):
        title, rest = latest
    elif outcome:
        (title, says), rest = _what_was_done(scene, outcome), _what_next(scene, outcome, question)
    elif of_mail and (words := about_mail(of_mail, has_games=player is not None, has_seat=False)):
        title, says = words
        rest = ask(of_mail.question, scene.reply_to) if of_mail.question and scene.reply_to else []
    else:
        return None
    kept_back = outcome.kept_back if outcome else ""
    if kept_back:
        rest.append(Talk((_("We did not pass this on: “{text}”", text=kept_back),)))
    if details.last:
        rest.append(Paragraph(_("For today this is our last answer to such replies. A clear one still counts.")))
    written = framed(scene, title, title, *map(Callout, says[:1]), *map(Paragraph, says[1:]), *rest)
    echoed = tuple(it.words for it in (outcome, of_mail) if it and it.words) + ((kept_back,) if kept_back else ())
    return replace(written, is_answer=True, in_reply_to=details.in_reply_to, echoed=echoed)


def _latest_standings(scene: ClubScene) -> tuple[str, list[Block]] | None:
    for season in seasons_of_club(scene.tx, scene.club_id, scene.member.id, limit=1)[0]:
        return standings_title(season), standings_blocks(scene, season, bulletin_of(scene.tx, season), whole=True)
    return None


def _question(details: ClubAnswer, standing: Standing) -> ClubQuestion | None:
    if details.outcome is None:
        asked = details.about_mail.question if details.about_mail else None
        return None if asked is None else "stop" if asked.about == "stop" else "start"
    if standing.state != "member":
        return "join" if standing.state == "open" else None
    if details.outcome.what == "may_leave":
        return "leave"
    if details.outcome.what in ("standings", "not_a_game", "games"):
        return None
    return "name" if standing.player and standing.player.needs_name else None


def _what_was_done(scene: ClubScene, outcome: ClubOutcome) -> Words:
    name = player_name(outcome.name)
    match outcome.what:
        case "joined":
            says = [_("You have joined the club. We will write when you have a game in one of its seasons.")]
            if scene.player and scene.player.needs_name:
                says.append(
                    _("Your mail gave no name, so for now you are {name}.", name=player_name(scene.player.name))
                )
            elif outcome.name:
                says.append(_("You are called {name} here. To change that, reply “name” and a new name.", name=name))
            return _("Welcome to the club"), says
        case "declined":
            return _("You have declined"), [_("The organiser can see that. You may still change your mind.")]
        case "may_leave":
            alone = member_count(scene.tx, scene.club_id) == 1 and scene.is_member
            return _("Do you want to leave the club?"), [
                _("Nothing is changed yet."),
                _("You are its last member, so the club and its seasons would be deleted.")
                if alone
                else _("To come back, you would need the club's link or a new invitation."),
            ]
        case "left":
            return _("You have left the club"), [
                _("You will not be seated in its later seasons. Any game that you have begun goes on.")
            ]
        case "sits_out":
            return _("You will miss the next season"), [
                _("You stay in the club, and are in the season after that."),
                _games_go_on(),
            ]
        case "plays":
            return _("You are in for the next season"), [_("You can be seated in it.")]
        case "sits_out_rounds":
            return _("You will miss the rest of this season"), [
                _("You get no game in the remaining rounds of “{season}”.", season=outcome.name),
                _("You keep your points, and nothing is changed for the next season."),
                _games_go_on(),
            ]
        case "plays_rounds":
            return _("You are in for the rest of this season"), [
                _("You get a game in each remaining round of “{season}”.", season=outcome.name)
            ]
        case "standings":
            return _("There are no standings"), [_("This club has had no season yet.")] if scene.is_member else []
        case "not_a_game":
            return _("Nothing was played"), [
                _("The mail that you replied to was about the club, so it cannot act in a game."),
                ngettext(
                    "We are sending the mail of your open turn again. Reply to that one with your move.",
                    "We are sending the mails of your {n} open turns again. Reply to each with its move.",
                    outcome.turns,
                )
                if outcome.turns
                else _where_moves_go(),
            ]
        case "away":
            until = short_moment(outcome.away_until or scene.tx.now, scene.player.time_zone if scene.player else None)
            return _("Enjoy the break"), [
                _("You are away until {time}, which holds your clocks. Reply “back” to end that.", time=until),
                limit_on_absences(),
                _("Being away does not take you out of a season's rounds. Sitting out does."),
            ]
        case "clocks_back":
            return _("Good to see you"), [_("Your clocks are running again.")]
        case "games":
            return _("Your games"), []
        case "renamed":
            return _("You are renamed"), [_("You are now called {name}.", name=name)]
        case "language_set":
            return language_is_set(outcome.name)
        case "help":
            return _("What you can do in this club"), []
        case "unchanged":
            return _("Nothing was changed"), []
        case "refused":
            return _("Nothing was done"), [outcome.refusal]
        case "unclear" if outcome.words:
            return _("Nothing was done"), [
                _("You wrote “{words}”, which does not say for certain what to do.", words=outcome.words),
                _("Replies to this mail are read by a program, and are not passed on to anyone."),
                *([_where_moves_go()] if outcome.topic == "move" else []),
            ]
        case "unclear":
            return _("Nothing was done"), [
                _("We found nothing typed in your reply. Write at the very top, above our mail.")
            ]


def _games_go_on() -> str:
    return _("Any game that is dealt goes on. Your reply made no move in it.")


def _where_moves_go() -> str:
    return _("Send a move in reply to the mail of that game, which says that it is your turn.")


def _what_next(scene: ClubScene, outcome: ClubOutcome, question: ClubQuestion | None) -> list[Block]:
    standing = scene.standing
    if standing.refusal:
        told = outcome.what == "left" or outcome.refusal == explain(standing.refusal)
        return [] if told else [Paragraph(explain(standing.refusal))]
    if not scene.is_member:
        return [*([what_parcellus_is()] if outcome.what in ("help", "language_set") else []), *invited_options(scene)]
    if question == "leave" and scene.reply_to:
        yes = button(pgettext("Reply “yes” …", "to end your membership"), pgettext("reply word", "yes"), scene.reply_to)
        purpose, typed = sitting_out_option(scene)
        can_sit_out = typed in (pgettext("reply word", "sit out"), pgettext("reply word", "sit out next season"))
        return [Buttons((yes, button(purpose, typed, scene.reply_to)) if can_sit_out else (yes,))]
    if outcome.what in ("not_a_game", "games"):
        return [] if outcome.turns else list_of_games(scene.tx, scene.member, scene.notice.address)
    if outcome.topic == "absence" and scene.reply_to:
        away = pgettext("Reply “…” …", "to hold your clocks for a week"), pgettext("reply word", "away 1 week")
        offered = tuple(button(*it, scene.reply_to) for it in (sitting_out_option(scene), away))
        return [
            Paragraph(_("If you cannot play for a while, you can sit out, or say how long you are away.")),
            Buttons(offered),
        ]
    asks_name = ask(Question("name"), scene.reply_to) if question == "name" and scene.reply_to else []
    member = Paragraph(
        _("You are the organiser of this club.")
        if scene.organises
        else _("You are a member of this club, whose organiser is {name}.", name=scene.organiser)
    )
    languages = map(Paragraph, other_languages() if outcome.what == "help" else ())
    return [*asks_name, member, *member_options(scene), *languages]
