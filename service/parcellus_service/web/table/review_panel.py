"""A review as the replay shows it. Its chart has the plot of the race, with the chance of winning upwards."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ...games.review.decisions import Chooser, Decision
from ...games.review.reading import Review
from ...games.views.replay import Replay
from .replay_chart import across, upwards

# A longer game's line goes through a sample, so that its page stays light.
_MOST_POINTS = 100
_LEVELS = (0, 0.5, 1)


class Costly(NamedTuple):
    decision: Decision
    step: int
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class ReviewPanel:
    review: Review
    costliest: list[Costly]
    # The decision that is the step in view, if it is one.
    here: Decision | None
    mistakes: Counter[Chooser]
    line: str
    levels: dict[float, float]

    @property
    def chances(self) -> list[float]:
        return [it.win_chance for it in self.review.decisions]

    @property
    def chose_any(self) -> bool:
        return any(it.by == "you" for it in self.review.decisions)


def panel_of(review: Review, replay: Replay, step: int) -> ReviewPanel:
    by_seq = {it.seq: it for it in review.decisions}

    def place(seq: int, chance: float) -> tuple[float, float]:
        return across(replay.step_at(seq), replay.last), upwards(chance)

    points = [place(seq, by_seq[seq].win_chance) for seq in _plotted(review)]
    if review.won is not None:
        points.append(place(replay.table.game.seq, review.won))
    return ReviewPanel(
        review=review,
        costliest=[
            Costly(by_seq[it], replay.step_at(it), *place(it, by_seq[it].win_chance)) for it in review.costliest
        ],
        here=by_seq.get(replay.seq_at(step)),
        mistakes=Counter(it.by for it in review.decisions if it.mistake),
        # Closing it on the spot makes a dot of a line that has only one point.
        line="M" + "L".join(f"{x} {y}" for x, y in points) + "h0",
        levels={level: upwards(level) for level in _LEVELS},
    )


def _plotted(review: Review) -> list[int]:
    """With every decision that the page speaks of."""
    if not (decisions := review.decisions):
        return []
    by_chance = sorted(decisions, key=lambda it: it.win_chance)
    sample = [*decisions[:: -(-len(decisions) // _MOST_POINTS)], decisions[-1], by_chance[0], by_chance[-1]]
    return sorted({*(it.seq for it in sample), *review.costliest})
