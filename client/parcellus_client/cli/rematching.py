"""Asking for a rematch or joining one, for the command and the prompt."""

from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output import rematch as words
from parcellus_client.cli.output import wording
from parcellus_client.cli.terminal import say
from parcellus_client.game import Game


def play_again(run: Invocation, game: Game, *, ask: bool = True, on_screen: bool = False) -> Game:
    """One call does both, so someone who means to join a rematch that is off would invite everyone again."""
    earlier = words.look_up(run.client, game)
    joined = earlier and game.you and not earlier.is_off and earlier.seats[game.you.seat].state == "joined"
    if ask and game.rated and game.is_over and game.you and not (joined or on_screen):
        run.check_with_person(f"Game {game.id} ({wording.players(game)}) was rated, and so is its rematch. Play it?")
    if earlier and earlier.is_off:
        if not run.as_json:
            for line in words.state_lines(game, earlier):
                say(line, err=True)
        if ask:
            run.check_with_person("Invite the others to a new one?")
    elif ask and run.picked and game.deal is None and not earlier:
        run.check_with_person(f"Game {game.id} ({wording.players(game)}) never began. Invite its players to a new one?")
    new = run.client.rematch(game.id)
    if earlier and new.id != earlier.id:
        mine = new.you is not None and new.you.seat == 0
        say(f"The earlier rematch is off, so {'you have asked for' if mine else 'this is'} a new one.", err=True)
    return new
