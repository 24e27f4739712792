"""Commands for table talk, and for not hearing someone."""

import click

from parcellus_client.cli import terminal
from parcellus_client.cli.command_kinds import Command, game_argument
from parcellus_client.cli.invocation import Invocation, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.talk import draw_talk
from parcellus_client.cli.pick_game import choose_game, choose_to_talk_in


@click.command(cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@pass_invocation
def say(run: Invocation, words: tuple[str, ...]) -> None:
    """Say something to the other players, in up to 500 characters."""
    game = choose_to_talk_in(run)
    message = run.client.say(game.id, " ".join(words))
    if not run.answered(message.raw):
        terminal.say(wording.summary(game))
        draw_talk(game, [message], in_full=True)


@click.command(cls=Command)
@game_argument
@click.option("--after", type=click.IntRange(0), default=0, metavar="ID", help="Only what came after this message.")
@pass_invocation
def talk(run: Invocation, after: int) -> None:
    """Read all that was said in a game."""
    game = choose_game(run)
    messages = run.client.messages(game.id, after=after)
    if not run.answered(messages.raw):
        draw_talk(game, messages, in_full=True)
        if not messages:
            terminal.say(f"There is no talk to show. `{run.hint(game.id)}say TEXT` says something.")


@click.command(cls=Command)
@click.argument("message_id", type=click.IntRange(1), metavar="ID")
@pass_invocation
def unsay(run: Invocation, message_id: int) -> None:
    """Delete a message of yours. `talk` shows the ids."""
    run.client.delete_message(choose_to_talk_in(run).id, message_id)
    if not run.answered({}):
        terminal.say(f"Message {message_id} is deleted. Mail that has carried it cannot be called back.")


@click.command(cls=Command)
@click.argument("name", required=False)
@pass_invocation
def mute(run: Invocation, name: str | None) -> None:
    """Get no talk or invitation from a player. With no name, list the muted."""
    if name is None:
        if not run.answered((muted := run.client.mutes()).raw):
            for line in [player.name for player in muted] or ["You have muted nobody."]:
                terminal.say(line)
        return
    run.client.mute(_not_blank(name))
    if not run.answered({}):
        terminal.say(f"You get no talk or invitation from {wording.player_name(name)} now. They are not told.")


@click.command(cls=Command)
@click.argument("name")
@pass_invocation
def unmute(run: Invocation, name: str) -> None:
    """Hear from a muted player again."""
    run.client.unmute(_not_blank(name))
    if not run.answered({}):
        terminal.say(f"You get talk and invitations from {wording.player_name(name)} again.")


def _not_blank(name: str) -> str:
    if not name.strip():
        raise click.BadParameter("it is empty.", param_hint="NAME")
    return name


COMMANDS = (say, talk, unsay, mute, unmute)
