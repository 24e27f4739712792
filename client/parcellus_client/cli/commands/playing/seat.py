"""Commands for my seat that need no turn."""

import click

from parcellus_client.cli import pick_game, seating
from parcellus_client.cli.acting import cancel_order, check_seated
from parcellus_client.cli.command_kinds import Command, also_called, game_argument, yes_option
from parcellus_client.cli.invocation import Invocation, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.presenting import present, present_after_standing
from parcellus_client.cli.rematching import play_again


@click.command(cls=Command)
@game_argument
@pass_invocation
def cancel(run: Invocation) -> None:
    """Cancel your standing order."""
    present(run, cancel_order(run, pick_game.choose_with_order(run)))


@click.command(cls=Command)
@game_argument
@pass_invocation
def back(run: Invocation) -> None:
    """Take your seat back from the stand-in. Also: return"""
    present(run, run.client.return_(pick_game.choose_to_return_to(run)))


@click.command(cls=Command)
@game_argument
@yes_option
@pass_invocation
def resign(run: Invocation, yes: bool) -> None:
    """Leave a game for good.

    The stand-in gets your seat, so that the others can finish. If no other player is left, as against the house, the
    game ends with no winner. In a rated game or a season's, resigning counts as coming last.
    """
    game = pick_game.choose_to_resign(run)
    check_seated(run, game)
    if not (yes or game.is_over):
        run.check_for_good(wording.resign_question(game))
    present(run, run.client.resign(game.id), after=game.seq)


@click.command(cls=Command)
@game_argument
@yes_option
@pass_invocation
def stand(run: Invocation, yes: bool) -> None:
    """Give up your seat before the cards are dealt."""
    game = pick_game.choose_to_stand_from(run)
    after = seating.stand(run, game, ask=not yes)
    if after.you:
        present(run, after, after=game.seq)
    else:
        present_after_standing(run, game, after)


@click.command(cls=Command)
@game_argument
@yes_option
@pass_invocation
def again(run: Invocation, yes: bool) -> None:
    """Play again with the same players and rules. Also: rematch"""
    present(run, play_again(run, pick_game.choose_for_rematch(run), ask=not yes))


COMMANDS = (cancel, back, resign, stand, again, also_called(back, "return"), also_called(again, "rematch"))
