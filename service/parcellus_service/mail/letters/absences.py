"""The mail for a player whose time has run out."""

from ...games.clocks.timeouts import Missed, SeatTakenOver, TimeRanOut
from .declaring import seat_letter
from .deeds import deed
from .letter import Block, Callout, Heading, Letter, Paragraph
from .scene import Option, Scene, game_letter, options, scores


@seat_letter(Missed)
def missed_letter(scene: Scene, details: Missed) -> Letter:
    return game_letter(
        scene,
        f"Your time ran out, so a stand-in moved for you (Parcellus {scene.game.id} #{scene.game.seq})",
        "Your time ran out",
        Callout(f"A stand-in {_did(details)} for you."),
        Paragraph("The seat is still yours. If you miss the next turn too, the stand-in plays on until you return."),
        Heading("Short of time?"),
        *options(scene, Option("Hold your clocks for a week", "away 7d", "away 7d", in_game=False)),
    )


@seat_letter(SeatTakenOver)
def stand_in_letter(scene: Scene, details: SeatTakenOver) -> Letter:
    waits = "Nobody else is playing, so the game waits." if scene.game.paused else "So the others can play on."
    return game_letter(
        scene,
        f"A stand-in is playing your seat (Parcellus {scene.game.id} #{scene.game.seq})",
        "A stand-in has your seat",
        Callout("You missed two turns in a row, so a stand-in now makes your moves."),
        Paragraph(
            f"{waits} At your last turn the stand-in {_did(details)}. We will not write of your turns until you return."
        ),
        *returning(scene),
        *scores(scene),
    )


def _did(details: TimeRanOut) -> str:
    return details.did or deed(details.action)


def returning(scene: Scene) -> list[Block]:
    return [Heading("How to return"), *options(scene, Option("Take your seat", "back", "back"))]
