"""How often `house:hard` wins, over duplicate games played in this process by the real rules."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean, quantiles, stdev

import click

from parcellus_engine.bots import INSTANT
from parcellus_engine.bots.hard import EVENTS_REMEMBERED, hard
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.course import act, begin
from parcellus_engine.rules.event_view import event_view
from parcellus_engine.rules.events import GameCreated
from parcellus_engine.rules.options import PRESETS
from parcellus_engine.rules.state import SEATS, Seat
from parcellus_engine.rules.view import legal_actions, view


def play(preset: str, opponent: str, seed: str, place: int, thinking: list[float]) -> bool:
    """Whether `hard` wins from this seat. The seed fixes the decks and the dealer, whichever the seat."""
    decks, chance = Random(seed), Random(f"{seed}:{place}")

    def shuffle() -> tuple[str, ...]:
        return tuple(decks.sample(DECK, len(DECK)))

    seats = (Seat(house="any", accepted=True),) * 3
    game, events = begin(GameCreated(PRESETS[preset], None, seats, decks.choice(SEATS)), shuffle)
    told = [event_view(event, place) for event in events]
    while not game.over:
        seat = next(seat for seat in SEATS if game.turns[seat])
        seen, start = view(game, seat), time.process_time()
        # With no limit on time, a busy machine gives the same result as an idle one.
        action = hard(seen, told, chance, seconds=60) if seat == place else INSTANT[opponent](seen, chance)
        if seat == place and len(legal_actions(seen)) > 1:
            thinking.append(time.process_time() - start)
        game, events = act(game, seat, action, shuffle)
        told = [*told, *(event_view(event, place) for event in events)][-EVENTS_REMEMBERED:]
    return game.winner == place


def play_set(preset: str, opponent: str, seed: str) -> tuple[float, list[float]]:
    thinking: list[float] = []
    return mean(play(preset, opponent, seed, place, thinking) for place in SEATS), thinking


@click.command()
@click.option("--games", default=600, help="For each pairing, in sets of three with the same decks.")
@click.option("--seed", default="held-out", help="Tune with other seeds than this.")
@click.option("--preset", "presets", multiple=True, default=list(PRESETS))
@click.option("--against", "opponents", multiple=True, default=["medium", "easy"])
@click.option("--processes", type=int)
def main(games: int, seed: str, presets: list[str], opponents: list[str], processes: int | None) -> None:
    with ProcessPoolExecutor(processes) as pool:
        for preset in presets:
            for opponent in opponents:
                seeds = [f"{seed}:{number}" for number in range(games // 3)]
                shares, times = zip(*pool.map(partial(play_set, preset, opponent), seeds), strict=True)
                # Games with the same decks are not independent, so the interval is over the sets.
                margin = 1.96 * stdev(shares) / len(shares) ** 0.5
                cuts = quantiles([seconds * 1000 for some in times for seconds in some], n=100)
                print(
                    f"{preset}, against two {opponent}: wins {mean(shares):.1%} ± {margin:.1%} of {3 * len(seeds)}; "
                    f"a choice takes {cuts[49]:.0f} ms, and {cuts[98]:.0f} ms at p99",
                    flush=True,
                )


if __name__ == "__main__":
    main()
