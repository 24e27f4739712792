"""A review as the replay shows it."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, get_args

from ...games.review.decisions import Chooser, Decision
from ...games.review.reading import MOST_LISTED, Review, mistakes_by
from ...games.views.replay import Replay
from .review_chart import ReviewChart, review_chart


class Costly(NamedTuple):
    decision: Decision
    # In the list and on the chart.
    number: int
    # The one before the move, where the table lies as it did for the choice.
    step: int


class Mistakes(NamedTuple):
    listed: list[Costly]
    total: int


@dataclass(frozen=True, slots=True)
class ReviewPanel:
    review: Review
    mistakes: dict[Chooser, Mistakes]
    chart: ReviewChart
    # The decision that is the step in view, and the mistake that is the next step.
    here: Decision | None
    coming: Decision | None

    @property
    def listed(self) -> list[Costly]:
        return [it for mistakes in self.mistakes.values() for it in mistakes.listed]

    @property
    def lists_all(self) -> bool:
        return all(len(it.listed) == it.total for it in self.mistakes.values())

    @property
    def all_by_stand_in(self) -> bool:
        return all(it.by == "stand_in" for it in self.review.decisions)


def panel_of(review: Review, replay: Replay, step: int) -> ReviewPanel:
    by_seq, numbers = {it.seq: it for it in review.decisions}, count(1)
    mistakes: dict[Chooser, Mistakes] = {}
    for chooser in get_args(Chooser):
        made = mistakes_by(chooser, review.decisions)
        listed = [Costly(it, next(numbers), replay.step_at(it.seq) - 1) for it in made[:MOST_LISTED]]
        mistakes[chooser] = Mistakes(listed, len(made))
    coming = by_seq.get(replay.seq_at(step + 1))
    return ReviewPanel(
        review=review,
        mistakes=mistakes,
        chart=review_chart(review, replay, [it.decision for each in mistakes.values() for it in each.listed]),
        here=by_seq.get(replay.seq_at(step)),
        coming=coming if coming and coming.mistake else None,
    )
