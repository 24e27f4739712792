"""A replay on a terminal or as JSON: a step with every card shown, and a file's list of games."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from parcellus_client.answer import Json
from parcellus_client.cli.output import wording
from parcellus_client.cli.terminal import card, card_row, columns, complain, has_symbols, pad, prose, say, styled, width
from parcellus_client.game import Action

if TYPE_CHECKING:
    from parcellus_client.replay.answers import BotAnswer
    from parcellus_client.replay.saved import SavedGame
    from parcellus_client.replay.steps import Replay, Step

_SEAT_NEWS = {
    "timed_out": "Time ran out for {}.",
    "stand_in_seated": "The stand-in took over from {}.",
    "returned": "The stand-in gave the seat back to {}.",
    "resigned": "{} resigned.",
}


def draw_step(replay: "Replay", step: "Step", answers: Sequence["BotAnswer"]) -> None:
    """The table before the move, the move, and what came of it."""
    game = step.view()
    deal, rule = game.deal, "─" if has_symbols() else "-"
    assert deal is not None
    title = f"Step {step.number} of {len(replay.steps)}, deal {deal.number}, {wording.to_target(game)}"
    say(styled(f"{rule * 2} {title} ".ljust(min(columns(), 72), rule), fg="cyan"))
    cells = max(map(width, replay.players))
    say(styled(f"  {pad('', cells)}  score  cards won  parcels  hand", dim=True))
    for seat, name, hand in zip(game.seats, replay.players, step.hands, strict=True):
        moves = seat.seat == step.seat
        row = f"{pad(name, cells)}  {seat.score:>5}  {seat.cards_taken:>9}  {seat.parcels_taken:>7}  "
        gift = [card(code).text for code in step.gifts[seat.seat]] if deal.phase == "giving" else []
        note = f" (gave {' '.join(gift)})" if gift else " (passed)" if seat.seat in deal.passed else ""
        cards = card_row(hand) or ["empty "]
        say(styled(f"{'>' if moves else ' '} {row}", bold=moves), *cards, styled(note, dim=True))
    say()
    if deal.parcel:
        say("  Parcel   ", *card_row(deal.parcel), f" worth {deal.worth}")
    say("  Reserve  ", *(card_row(step.reserve) or ["empty"]))
    say()
    _tell(replay, f"{_choice(replay, step)}.", dim=True)
    _tell(replay, _move(replay.players[step.seat], step), bold=True)
    for line in _what_followed(replay, step):
        _tell(replay, line)
    draw_answers(answers)


def draw_answers(answers: Sequence["BotAnswer"]) -> None:
    for answer in answers:
        if answer.action:
            move = f"{answer.bot} would {wording.typed(answer.action)}{' too' if answer.same else ''}"
            colour = "green" if answer.same else "yellow"
            prose(f"{move}{_order(answer.action)}.", names=[answer.bot], fg=colour)
        elif answer.fault:
            complain(f"{answer.bot} failed.")
            for line in answer.fault.cause():
                say(line, err=True)


def step_json(step: "Step", answers: Sequence["BotAnswer"]) -> Json:
    seen = step.view().raw
    return {
        "step": step.number,
        "seq": step.seq,
        "seat": step.seat,
        "action": step.action and step.action.to_json(),
        "stand_in": step.by_stand_in,
        "by_order": step.by_order,
        "scores": [seat["score"] for seat in seen["seats"]],
        "deal": seen["deal"],
        "hands": step.hands,
        "gifts": step.gifts,
        "reserve": step.reserve,
        "followed": step.followed,
        "answers": [
            {
                "bot": it.bot,
                "action": it.action and it.action.to_json(),
                "same": it.same,
                "fault": it.fault and it.fault.reason,
            }
            for it in answers
        ],
    }


def game_line(game: "SavedGame") -> str:
    scores = ", ".join(f"{name} {score}" for name, score in zip(game.bots, game.scores, strict=True))
    end = "unfinished: a bot failed" if game.winner is None else f"{game.bots[game.winner]} won"
    return f"{game.number:>5}  {scores}  ({end})"


def game_json(game: "SavedGame") -> Json:
    return {"game": game.number, "id": game.id, "bots": game.bots, "scores": game.scores, "winner": game.winner}


def _tell(replay: "Replay", line: str, *, bold: bool = False, dim: bool = False) -> None:
    prose(line, names=replay.players, bold=bold, dim=dim)


def _move(mover: str, step: "Step") -> str:
    if step.action is None:
        return f"The arena stopped here, as {mover} failed."
    if step.by_order:
        return f"The standing order of {mover} {wording.done(step.action)}."
    return f"{f'The stand-in for {mover}' if step.by_stand_in else mover} {wording.done(step.action)}."


def _choice(replay: "Replay", step: "Step") -> str:
    game = step.view()
    assert game.turn is not None and game.deal is not None
    if game.turn.offers("give"):
        receiver = (step.seat + (1 if game.deal.gives_to == "left" else -1)) % len(game.seats)
        return f"Three cards go to {replay.players[receiver]}"
    fits = game.turn.playable
    which = f"{wording.listed(fits)} {'fits' if len(fits) == 1 else 'fit'}" if fits else "No card fits"
    return f"{which}, and a pass takes the parcel" if game.turn.pass_takes else which


def _order(action: Action) -> str:
    if action.then is None:
        return ""
    return f", with the standing order `then {' '.join(action.then) or 'pass'}`{' and `take`' if action.take else ''}"


def _what_followed(replay: "Replay", step: "Step") -> Iterator[str]:
    players = replay.players
    for event in step.followed:
        match event:
            case {"type": "cards_received"}:
                yield "The cards changed hands."
            case {"type": "card_turned_up", "seat": seat, "card": card}:
                yield f"{players[seat]} turned up {card}."
            case {"type": "parcel_taken", "seat": seat, "points": points}:
                yield f"{players[seat]} took the parcel, for {wording.counted(points, 'point')}."
            case {"type": "bonus_paid", "bonus": bonus}:
                shares = [f"{points} to {players[seat]}" for seat, points in enumerate(bonus) if points]
                yield f"The deal ended, with a bonus of {wording.listed(shares)}."
            case {"type": "game_won", "seat": seat, "scores": scores}:
                final = ", ".join(f"{name} {score}" for name, score in zip(players, scores, strict=True))
                yield f"The game ended, with {players[seat]} first: {final}."
            case {"type": "game_abandoned"}:
                yield "The game was abandoned."
            case {"type": kind, "seat": seat} if kind in _SEAT_NEWS:
                yield _SEAT_NEWS[kind].format(players[seat])
