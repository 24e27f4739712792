"""Commands that answer a turn."""

import re
from dataclasses import replace
from typing import NoReturn

import click

from parcellus_client.cli.acting import TURN_IS_GONE, already_made, check_seated, make_late_move, make_move
from parcellus_client.cli.command_kinds import Command, check_named_once, game_argument, yes_option
from parcellus_client.cli.invocation import REFUSED, Invocation, WrongUsage, pass_invocation, refusal
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.presenting import present
from parcellus_client.cli.pick_game import choose_game_for, choose_invitation
from parcellus_client.cli.seating import check_before_declining, check_if_rated
from parcellus_client.cli.terminal import complain
from parcellus_client.cli.typed_moves import read_arguments
from parcellus_client.errors import Refused
from parcellus_client.game import Action, Game

# Longer than any card or word of an order, and than a slip for one.
_LIKE_AN_ID = re.compile(r"[\w-]{8,}")

then_option = click.option(
    "--then",
    multiple=True,
    metavar="CARDS|pass",
    help="A standing order: at your later turns in this parcel, play the first of these that fits, else pass. "
    "`--then pass` only passes.",
)
take_option = click.option("--take", is_flag=True, help="With --then: the order passes whenever that takes the parcel.")
auto_option = click.option(
    "--auto",
    is_flag=True,
    help="The quick order, not the strong one: take this parcel when you can, else play your lowest card that fits.",
)


def _with_order(verb: str, words: tuple[str, ...], then: tuple[str, ...], take: bool, auto: bool) -> Action:
    action = read_arguments(verb, words, then, auto=auto)
    if take and action.then is None and not action.take:
        raise WrongUsage("--take goes with a standing order. Add --then CARDS, or use --auto.")
    return replace(action, take=take or action.take)


def _move(run: Invocation, action: Action) -> None:
    _move_in(run, choose_game_for(run, action.type), action)


def _move_in(run: Invocation, game: Game, action: Action) -> None:
    check_seated(run, game)
    shown = run.shown.all().get(game.id)
    if shown and (game.turn is None or game.turn.id != shown):
        _turn_is_gone(run, game, _how_it_ended(run, game, replace(action, turn=shown)))
    if game.turn is None:
        if game.is_over:
            raise refusal(409, "game_over", f"Game {game.id} is over: {wording.standing(game)}.")
        if game.can_sit_again:
            raise refusal(409, "not_your_turn", f"You have said no to your seat in game {game.id}.")
        why = wording.absence(game, run.hint(game.id)) or f"Game {game.id} is {wording.standing(game)}."
        raise refusal(409, "not_your_turn", f"It is not your turn. {why}")
    # If the answer is lost and the command is run again, the move must not go to the turn after this one.
    run.shown.note(game)
    try:
        moved = make_move(run.client, game, replace(action, turn=game.turn.id))
    except Refused as error:
        if error.code in TURN_IS_GONE:
            _turn_is_gone(run, run.client.game(game.id), error)
        raise
    present(run, moved, after=game.seq)


def _how_it_ended(run: Invocation, game: Game, late: Action) -> Refused:
    """An action for a turn that is over changes nothing, and the server says what was done in its place."""
    try:
        make_late_move(run.client, game, late)
    except Refused as error:
        if error.code == "turn_over":
            return error
        return refusal(409, "turn_over", "The turn that you last saw is over.")
    return already_made(late, "this very move was already made")


def _turn_is_gone(run: Invocation, game: Game, why: Refused) -> NoReturn:
    run.report(why)
    if run.as_json:
        run.shown.forget(game.id)
    else:
        complain("Nothing was played now. This is how the game stands.")
        present(run, game)
    raise click.exceptions.Exit(REFUSED)


@click.command(cls=Command)
@click.argument("cards", nargs=-1, required=True)
@pass_invocation
def give(run: Invocation, cards: tuple[str, ...]) -> None:
    """Give cards at the start of a deal, as in: give 9C 10H JS"""
    _move(run, read_arguments("give", cards))


@click.command(cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="CARD")
@then_option
@take_option
@auto_option
@pass_invocation
def play(run: Invocation, words: tuple[str, ...], then: tuple[str, ...], take: bool, auto: bool) -> None:
    """Play a card, as in: play KC, play KC then 9C, or play KC auto"""
    _move(run, _with_order("play", words, then, take, auto))


@click.command("pass", cls=Command)
@click.argument("words", nargs=-1, metavar="[GAME] [all|auto]")
@then_option
@take_option
@auto_option
@pass_invocation
def pass_(run: Invocation, words: tuple[str, ...], then: tuple[str, ...], take: bool, auto: bool) -> None:
    """Pass. `pass all` goes on passing until the parcel is taken."""
    if words and not words[0]:
        raise WrongUsage("The game's id is empty.")
    if words and _LIKE_AN_ID.fullmatch(words[0]):
        check_named_once(click.get_current_context(), words[0])
        run.game_id = run.bare_game_id = words[0]
        words = words[1:]
    _move(run, _with_order("pass", words, then, take, auto))


@click.command(cls=Command)
@game_argument
@yes_option
@pass_invocation
def accept(run: Invocation, yes: bool) -> None:
    """Accept an invitation, even after a no.

    A seat that you were invited to, and declined or gave up, is yours again unless it has gone to someone else. For one
    from the lobby or a link, use `join`.
    """
    game = choose_invitation(run, "accept")
    # An invitation that was shown has said so already.
    if not yes and game.id not in run.shown.all():
        check_if_rated(run, game)
    if not game.can_sit_again:
        _move_in(run, game, Action(type="accept"))
        return
    if not (yes or run.game_id):
        run.check_with_person(f"You said no to game {game.id}, of {wording.name(game, 0)}. Take that seat after all?")
    present(run, run.client.join(game.id), after=game.seq)


@click.command(cls=Command)
@game_argument
@yes_option
@pass_invocation
def decline(run: Invocation, yes: bool) -> None:
    """Decline an invitation. By its creator's choice, that ends the game or leaves your seat to be filled."""
    game = choose_invitation(run, "decline")
    if not yes:
        check_before_declining(run, game)
    seated = game.status == "waiting" and game.my_seat is not None and game.my_seat.accepted
    with run.advising(not_your_turn=[wording.way_out(game, run.hint(game.id, exact=True))] if seated else []):
        _move_in(run, game, Action(type="decline"))


COMMANDS = (give, play, pass_, accept, decline)
