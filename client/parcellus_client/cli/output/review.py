"""A game's review and a hint, in words."""

from typing import TYPE_CHECKING

from parcellus_client.cli.output import wording
from parcellus_client.cli.output.chart import draw_chart
from parcellus_client.cli.terminal import prose, say, styled
from parcellus_client.game import Game

if TYPE_CHECKING:
    from parcellus_client.review import Decision, Hint, Review

_MOST_LISTED = 3


def draw_hint(hint: "Hint") -> None:
    prose(f"Hint: {wording.typed(hint.action)}.", bold=True)


def draw_review(game: Game, review: "Review", program: str = "parcellus ") -> None:
    """`program` is what must be typed before a command for this server."""
    say(styled(wording.summary(game), bold=True))
    say()
    decisions, costliest = review.decisions, review.costliest_decisions
    if not decisions:
        say("Your seat made no move at which it had a choice, so there is nothing to review.")
        return
    say("Your chance of winning, after each move at which your seat had a choice:")
    of_orders = sorted((it for it in decisions if it.mistake and it.by == "order"), key=lambda it: -it.loss)
    told = list(enumerate([*costliest, *of_orders[:_MOST_LISTED]], 1))
    marks = {decisions.index(decision): str(number) for number, decision in told}
    draw_chart([it.win_chance for it in decisions], [it.deal for it in decisions], marks)
    if review.rough:
        prose("This game had a high target. Its early chances are rough: they are judged as if it were shorter.")
    say()
    prose(_verdict(review), bold=True)
    if review.won is False and not any(it.mistake for it in decisions):
        prose("Apart from any slips too small to be sure of, the rest was the cards and the others' play.")
    for number, decision in told:
        if number == len(costliest) + 1:
            say()
            prose(_verdict_on_orders(len(of_orders)), bold=True)
        say()
        prose(f"{number}. {_situation(decision)}")
        for line in _comparison(decision):
            prose(line, indent="   ")
        say(styled(f"   {program}replay {game.id} --seq {decision.seq}", dim=True))
    if count := sum(it.mistake and it.by == "stand_in" for it in decisions):
        say()
        prose(f"The stand-in made {wording.counted(count, 'clear mistake')}, not listed here.")


def _verdict_on_orders(mistakes: int) -> str:
    which = f". The {_MOST_LISTED} costliest" if mistakes > _MOST_LISTED else ""
    return f"Your standing orders made {wording.counted(mistakes, 'clear mistake')}{which}:"


def _verdict(review: "Review") -> str:
    own = [decision for decision in review.decisions if decision.by == "you"]
    if not own:
        return "You chose none of these moves yourself."
    if not (listed := len(review.costliest_decisions)):
        return "The review finds no clear mistake in the moves that you chose, judged from what you knew then."
    mistakes = sum(decision.mistake for decision in own)
    all_of_them = "one clear mistake" if mistakes == 1 else f"{mistakes} clear mistakes"
    which = f"The {listed} costliest of your" if mistakes > listed else "Your"
    return f"{which} {all_of_them}, judged from what you knew then:"


def _situation(decision: "Decision") -> str:
    held = f"In deal {decision.deal} you held {' '.join(decision.hand)}"
    if decision.top is None:
        return f"{held}, and had three cards to give."
    takes = ", which was yours for a pass" if decision.pass_takes else ""
    return f"{held}, with {decision.top} on top of a parcel worth {decision.worth}{takes}."


def _comparison(decision: "Decision") -> list[str]:
    best = decision.options[0]
    # Near a sure win or loss, a real difference can be less than a whole point.
    form = ".1%" if f"{decision.win_chance:.0%}" == f"{best.win_chance:.0%}" else ".0%"
    who = "Your standing order" if decision.by == "order" else "You"
    return [
        f"{who} {wording.done(decision.chosen)}, which left your chance of winning at {decision.win_chance:{form}}.",
        f"It was better to {wording.typed(best.action)}, for {best.win_chance:{form}}.",
    ]
