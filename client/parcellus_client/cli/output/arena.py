"""The arena's report."""

from pathlib import Path
from typing import TYPE_CHECKING

from parcellus_client.cli.terminal import for_shell, pad, say, styled, width

if TYPE_CHECKING:
    from parcellus_client.arena.figures import Estimate, Figures
    from parcellus_client.arena.outcome import Unfinished


def draw_report(found: "Figures", seed: int) -> None:
    say(f"{found.games} games: {found.groups} × 6 seatings of the same decks, seed {seed}. 95% intervals in brackets.")
    say()
    cells = max(width(bot.name) for bot in found.bots) + 2
    say(styled(f"{pad('bot', cells)}{'wins':>6}  {'win rate':<26}mean score", dim=True))
    for bot in sorted(found.bots, key=lambda bot: -bot.wins):
        say(f"{pad(bot.name, cells)}{bot.wins:>6}  {_shown(bot.win_rate, '.1%'):<26}{_shown(bot.score, '.1f')}")
    for pair in found.differences:
        say()
        if pair.shown:
            say(styled(f"{pair.first} wins more often than {pair.second}.", bold=True))
        else:
            say(f"A difference in wins between {pair.first} and {pair.second} is not yet shown.")
        say(f"  win rate {_shown(pair.win_rate, '+.1%')}, score {_shown(pair.score, '+.1f')}")


def point_to_replay(bot: str, saved: Path | None) -> None:
    say()
    if saved:
        command = f"parcellus replay {for_shell(str(saved))} --lost {for_shell(bot)}"
        say(styled(f"To look at any games that {bot} lost: {command}", dim=True))
    else:
        say(styled("With --save FILE.jsonl, `parcellus replay FILE.jsonl` can step through the games.", dim=True))


def point_to_failure(game: "Unfinished | None", seed: int, kept: Path | None) -> None:
    """`kept` is the file that has the game."""
    from parcellus_client.arena.entrants import spec_of
    from parcellus_client.arena.outcome import next_step

    if game is None or game.record is None or kept is None:
        say(f"That was in game {game.number}, with --seed {seed}." if game else f"The seed was {seed}.", err=True)
        return
    step, bot = next_step(game.record), spec_of(game.record["bots"][game.record["waits_for"]])
    say(f"That was at step {step} of game {game.number}, with --seed {seed}. To open that position:", err=True)
    where = f"{for_shell(str(kept))} --game {game.record['id']} --step {step}"
    say(f"    parcellus replay {where} --ask {for_shell(bot)}", err=True)


def _shown(estimate: "Estimate", form: str) -> str:
    interval = "too few games" if estimate.low is None else f"{estimate.low:{form}} to {estimate.high:{form}}"
    return f"{estimate.mean:{form}} ({interval})"
