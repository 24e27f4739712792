"""The mail for a turn: giving three cards, or playing on a parcel."""

from dataclasses import replace

from parcellus_engine.rules.cards import COLOUR, RANK
from parcellus_engine.rules.prompt import GiveThree, PlayOrPass
from parcellus_engine.rules.state import GIFT_SIZE
from parcellus_engine.rules.view import DealView

from ...games.clocks.timeouts import Reminder
from ...games.notify import YourTurn
from ...wording.english import counted
from ...wording.formats import all_of, long_moment, one_of
from .absences import returning
from .declaring import seat_letter
from .letter import Block, Callout, Faces, Heading, Letter, Paragraph, shown
from .scene import Option, Scene, game_letter, news, options, scores


@seat_letter(YourTurn)
def turn_letter(scene: Scene, details: YourTurn) -> Letter:
    deal, asked = scene.game.deal, scene.prompt
    if deal is None or not isinstance(asked, GiveThree | PlayOrPass):
        raise ValueError("there is no turn to tell of")
    subject = f"Your turn: {_wanted(scene, asked)} (Parcellus {scene.game.id} #{scene.game.seq})"
    title = "Your turn to give" if isinstance(asked, GiveThree) else "Your turn"
    return game_letter(scene, subject, title, *deal_in_play(scene, deal))


@seat_letter(Reminder)
def reminder_letter(scene: Scene, details: Reminder) -> Letter:
    letter = turn_letter(scene, YourTurn())
    warning = Callout("Your time is running out. When it does, a stand-in makes this move for you.")
    return replace(
        letter, subject=f"Reminder. {letter.subject}", title="Still your turn", blocks=(warning, *letter.blocks)
    )


def deal_in_play(scene: Scene, deal: DealView) -> list[Block]:
    """The table, and what is asked of the player if it is their turn."""
    you, asked = scene.game.own, scene.prompt
    blocks = [*news(scene), *_parcel(deal), Heading("Your hand")]
    fits = asked.fits if isinstance(asked, PlayOrPass) else ()
    blocks.append(Faces(you.hand, typed=True, marked=fits) if you.hand else Paragraph("You have played every card."))
    if you.turn is None or not isinstance(asked, GiveThree | PlayOrPass):
        blocks += _waiting(scene)
    else:
        blocks += _giving(scene, asked) if isinstance(asked, GiveThree) else _playing(scene, asked)
        deadline = you.turn.deadline
        blocks.append(
            Paragraph(
                f"Please move by {long_moment(deadline, scene.time_zone)}." if deadline else "Take your time over it."
            )
        )
    return [*blocks, *scores(scene)]


def _waiting(scene: Scene) -> list[Block]:
    game = scene.game
    waits_for = all_of([scene.names[seat] for seat in game.to_act])
    blocks: list[Block] = [Callout("The game is paused." if game.paused else f"The game waits for {waits_for}.")]
    if game.own.order is not None:
        cards = one_of([shown(card) for card in game.own.order])
        order = f"play {cards}, whichever fits first" if cards else "keep your cards"
        blocks.append(Paragraph(f"Your order for this parcel is to {order}. Reply (cancel) to withdraw it."))
    mine = game.seats[game.own.seat]
    return blocks + (returning(scene) if mine.stand_in and not mine.resigned else [])


def _wanted(scene: Scene, asked: GiveThree | PlayOrPass) -> str:
    if isinstance(asked, GiveThree):
        return f"give three cards to {scene.names[asked.receiver]}"
    top = shown(asked.top)
    if asked.pass_takes:
        return f"take {counted(asked.worth, 'point')}{f' or play on {top}' if asked.fits else ''}"
    return f"play on {top} or let it go" if asked.fits else f"nothing fits on {top}, so let it go"


def _parcel(deal: DealView) -> list[Block]:
    if not deal.parcel:
        return []
    reserve = f"{counted(deal.reserve, 'card')} left in the reserve" if deal.reserve else "The last parcel of the deal"
    return [
        Heading(f"The parcel, worth {counted(deal.worth, 'point')}"),
        Faces(deal.parcel),
        Paragraph(f"{shown(deal.parcel[-1])} is on top. {reserve}."),
    ]


def _giving(scene: Scene, asked: GiveThree) -> list[Block]:
    example = " ".join(sorted(scene.game.own.hand, key=RANK.__getitem__)[:GIFT_SIZE])
    return [
        Callout(f"Choose three cards to give to {scene.names[asked.receiver]}."),
        Paragraph("You get three in return, and see them once everyone has chosen."),
        Heading("How to move"),
        *options(scene, Option("Any three, like", example, f"give {example}")),
    ]


def _playing(scene: Scene, asked: PlayOrPass) -> list[Block]:
    fits = asked.fits
    if asked.pass_takes:
        passing = f"Passing now takes the parcel: you score {counted(asked.worth, 'point')}."
    else:
        passing = "Passing now does not take the parcel for you."
    offered = [Option(f"Play {shown(card)}", card, f"play {card}") for card in fits]
    offered.append(Option("Take the parcel" if asked.pass_takes else "Keep your cards", "pass", "pass"))
    fitting = one_of([shown(card) for card in fits])
    return [
        Paragraph(f"You can play {fitting}." if fits else "None of your cards fits."),
        Callout(passing),
        Heading("How to move"),
        *options(scene, *offered),
        *_orders(scene, asked),
    ]


def _orders(scene: Scene, asked: PlayOrPass) -> list[Block]:
    """Suggested only where this parcel could bring another mail: with `auto_pass`, for a card of its colour."""
    hand = sorted(scene.game.own.hand, key=RANK.__getitem__)
    live = [card for card in hand if not scene.auto_pass or COLOUR[card] == asked.colour]
    offered = []
    if (first := next((card for card in hand if card in asked.fits), None)) and len(live) > 1:
        same_colour = [card for card in live if card != first and COLOUR[card] == COLOUR[first]]
        if second := max(same_colour, key=lambda card: (RANK[card] - RANK[first]) % 6, default=None):
            label = f"Play {shown(first)}, and {shown(second)} later if it fits"
            offered.append(Option(label, f"{first} then {second}", f"play {first} --then {second}"))
        offered.append(Option(f"Play only {shown(first)}", f"{first} then pass", f"play {first} --then pass"))
    if live and not asked.pass_takes:
        offered.append(Option("Sit this parcel out", "pass all", "pass --then pass"))
    if not offered:
        return []
    return [Paragraph("To save a mail, say now what to do for the rest of this parcel."), options(scene, *offered)[-1]]
