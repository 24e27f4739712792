"""The command that takes a seat from the lobby, or what a link gives, even to a newcomer: a seat, or a club."""

import contextlib
import re

import click

from parcellus_client.address import CLUB_LINK, split_link
from parcellus_client.cli import config, seating, terminal
from parcellus_client.cli.command_kinds import Command, keep, yes_option
from parcellus_client.cli.commands import signing_up
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation, refusal, token_in_environment
from parcellus_client.cli.links import server_of_link
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.clubs import CONSENT, club_invitation, draw_club
from parcellus_client.cli.output.presenting import present
from parcellus_client.cli.pick_game import choose_to_join
from parcellus_client.cli.terminal import for_shell, prose, say, styled
from parcellus_client.club import ClubPreview
from parcellus_client.errors import Refused
from parcellus_client.game import Game
from parcellus_client.player import Player

# A link's token alone is much longer than a game's id.
_LIKE_A_LINK = re.compile(r"/join/|://|^[0-9a-zA-Z]{20,}$")

name_option = click.option("--name", help="With a link: the name to sign up with, in place of asking.")
email_option = click.option("--email", metavar="ADDRESS", help="With a link: your address, if you are signing up.")


@click.command(cls=Command)
@click.argument("game_id_argument", metavar="[LINK|GAME]", required=False, expose_value=False, callback=keep)
@name_option
@email_option
@yes_option
@pass_invocation
def join(run: Invocation, name: str | None, email: str | None, yes: bool) -> None:
    """Take a seat or join a club by a link, or take an open seat from the lobby."""
    if run.game_id and _LIKE_A_LINK.search(run.game_id):
        link, run.game_id, run.bare_game_id = run.game_id, None, None
        if _is_to_club(run, link):
            join_club(run, link, name, email)
        else:
            _join_by_link(run, _turn_to_its_server(run, link, "join"), name, email, ask=not yes)
    elif name or email:
        raise WrongUsage("--name and --email go with a link. For the lobby, first run `parcellus signup NAME`.")
    else:
        game_id = choose_to_join(run)
        if not yes:
            seating.check_before_joining(run, game_id)
        present(run, run.client.join(game_id))


def _is_to_club(run: Invocation, link: str) -> bool:
    """Of a token alone, only the server can tell."""
    if "/" in link:
        return f"/{CLUB_LINK}/" in link or "/clubs/invited/" in link
    with contextlib.suppress(Refused):
        run.guest.club_invite(link)
        return True
    return False


def join_club(run: Invocation, link: str, name: str | None, email: str | None) -> None:
    if "/clubs/invited/" in link:
        raise refusal(404, "not_found", "That link is an invitation to your address. Open it in a browser to answer.")
    token = _turn_to_its_server(run, link, CLUB_LINK)
    preview = run.guest.club_invite(token)
    known = _known_player(run, name, email)
    if run.as_json:
        say(CONSENT, err=True)
    elif not known:
        _tell_terms(preview)
    before = {it.id for it in run.client.all_clubs()} if known and not run.as_json else set()
    player = known or _newcomer(run, token, name, email)
    stays = [] if known else [f"You are logged in as {wording.player_name(player.name)} all the same."]
    with run.advising(too_many=stays, not_found=stays):
        club = run.client.join_club(token)
    if run.answered(club.raw):
        return
    # Only the answer tells whether the link invites this player, who may be a member, or have been removed.
    if known and club.id not in before:
        _tell_terms(preview)
    say()
    draw_club(club)
    say()
    state = "You are a member already." if club.id in before else "You are a member."
    say(f"{state} `{run.program}seasons` lists its seasons, and `{run.program}turns` shows your turns.")
    if not known:
        _see_to_address(run, player)


def _tell_terms(preview: ClubPreview) -> None:
    say(styled(club_invitation(preview), bold=True))
    prose(CONSENT)


def _turn_to_its_server(run: Invocation, link: str, kind: str) -> str:
    """Returns the link's token. This comes before a player's token is looked up, so that it is that server's."""
    server, token = split_link(link, kind)
    if "://" in link and f"/{kind}/" not in link:
        what = "club" if kind == CLUB_LINK else "table"
        why = f"That is not a link to a {what}: those have /{kind}/ in them. Try it in a browser."
        raise refusal(404, "not_found", why)
    if server and not run.given_url:
        url = server_of_link(server)
        if url != run.url and token_in_environment():
            raise WrongUsage(
                f"The link is for {url}, and PARCELLUS_TOKEN is taken to be for {run.url}, so nothing was sent.\n"
                f"Unset it, or if it is for the link's server, add --url {for_shell(url)}"
            )
        run.url = url
    return token


def _join_by_link(run: Invocation, token: str, name: str | None, email: str | None, *, ask: bool) -> None:
    try:
        table = run.guest.invite(token)
    except Refused as error:
        if error.code != "no_open_seat" or not signing_up.known_player(run):
            raise
        # The link's last seat may be mine.
        _show(run, run.client.join_by_link(token))
        return
    known = _known_player(run, name, email)
    if not run.as_json and not (known and known.id == table.seats[0].player):
        prose(wording.invitation(table), names=wording.names_at(table), bold=True)
    # A newcomer who gives a name at the prompt has read the terms above it.
    if ask and (known or name) and not (known and any(seat.player == known.id for seat in table.seats)):
        seating.check_if_rated(run, table)
    player = known or _newcomer(run, token, name, email)
    stays = f"You are logged in as {wording.player_name(player.name)} all the same. `{run.program}solo` starts a game."
    with run.advising(no_open_seat=[] if known else [stays]):
        game = run.client.join_by_link(token)
    _show(run, game)
    if not known and not run.as_json:
        _see_to_address(run, player)


def _known_player(run: Invocation, name: str | None, email: str | None) -> Player | None:
    known = signing_up.known_player(run)
    if known and (email or (name and name.strip().casefold() != known.name.casefold())):
        raise WrongUsage(
            f"You are {wording.player_name(known.name)} at {run.url} already. To join as that player, leave out "
            "--name and --email. `parcellus set` changes your name and address."
        )
    return known


def _newcomer(run: Invocation, token: str, name: str | None, email: str | None) -> Player:
    before = config.load().url
    if run.has_person:
        try:
            player = signing_up.sign_up_at_prompt(run, name, token, email, by_link=True)
        except EOFError:
            raise KeyboardInterrupt from None
    elif name:
        config.check_writable()
        with run.advising(name_taken=[signing_up.if_name_is_mine(run, name), "Then join again, without --name."]):
            player = signing_up.sign_up(run, name, token, email)
    else:
        why = f"Add --name NAME. If you have played there before, first run `{run.program}login ADDRESS`."
        raise WrongUsage("\n".join([why, *run.ways_to_switch()]))
    if before not in (None, run.url) and run.program == "parcellus ":
        say(f"Commands now go to {run.url}. For the server before, add --url {for_shell(str(before))}", err=True)
    return player


def _show(run: Invocation, game: Game) -> None:
    # The hints name the game, since whoever comes by a link may have others.
    run.game_id = game.id
    present(run, game)
    if not run.as_json and not game.is_over:
        say(f"To play at a prompt: {run.program}table {game.id}")


def _see_to_address(run: Invocation, player: Player) -> None:
    """After the seat is taken, so that nobody loses it while they type."""
    if not player.email:
        say()
        prose("With a confirmed address you get mail at your turn, and can log in if you lose this computer.")
    run.context = None
    with contextlib.suppress(EOFError):
        while run.has_person and not player.email and (typed := terminal.ask("Your address, or Enter for none: ")):
            try:
                player = run.client.update_me(email=typed)
            except Refused as error:
                run.report(error)
    if player.email:
        signing_up.remind_to_confirm(run, player)
    else:
        say(f"To give one: {run.program}set email ADDRESS")


COMMANDS = (join,)
