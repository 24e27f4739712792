"""The mail for a turn: giving three cards, or playing on a parcel."""

from dataclasses import replace

from parcellus_engine.rules.cards import COLOUR, RANK
from parcellus_engine.rules.phrases import counted, listing
from parcellus_engine.rules.state import GIFT_SIZE, receiver
from parcellus_engine.rules.view import DealView

from ...games.views.game_view import TurnView
from .absences import returning
from .letter import Block, Callout, Faces, Heading, Letter, Paragraph, shown
from .scene import Option, Scene, game_letter, moment, news, options, scores


def turn_letter(scene: Scene) -> Letter:
    deal, turn = scene.game.deal, scene.game.own.turn
    if deal is None or turn is None:
        raise ValueError("there is no turn to tell of")
    subject = f"Your turn: {_wanted(scene, deal, turn)} (Parcellus {scene.game.id} #{scene.game.seq})"
    title = "Your turn to give" if deal.phase == "giving" else "Your turn"
    return game_letter(scene, subject, title, *deal_in_play(scene, deal))


def reminder_letter(scene: Scene) -> Letter:
    letter = turn_letter(scene)
    warning = Callout("Your time is running out. When it does, a stand-in makes this move for you.")
    return replace(
        letter, subject=f"Reminder. {letter.subject}", title="Still your turn", blocks=(warning, *letter.blocks)
    )


def deal_in_play(scene: Scene, deal: DealView) -> list[Block]:
    """The table, and what is asked of the player if it is their turn."""
    you = scene.game.own
    blocks = [*news(scene), *_parcel(deal), Heading("Your hand")]
    fits = _fits(you.turn) if you.turn else ()
    blocks.append(Faces(you.hand, typed=True, marked=fits) if you.hand else Paragraph("You have played every card."))
    if you.turn is None:
        blocks += _waiting(scene)
    else:
        blocks += (_giving if deal.phase == "giving" else _playing)(scene, deal, you.turn)
        deadline = you.turn.deadline
        blocks.append(
            Paragraph(f"Please move by {moment(deadline, scene.time_zone)}." if deadline else "Take your time over it.")
        )
    return [*blocks, *scores(scene)]


def _waiting(scene: Scene) -> list[Block]:
    game = scene.game
    waits_for = listing([scene.names[seat] for seat in game.to_act])
    blocks: list[Block] = [Callout("The game is paused." if game.paused else f"The game waits for {waits_for}.")]
    if game.own.order is not None:
        cards = listing([shown(card) for card in game.own.order], "or")
        order = f"play {cards}, whichever fits first" if cards else "keep your cards"
        blocks.append(Paragraph(f"Your order for this parcel is to {order}. Reply (cancel) to withdraw it."))
    mine = game.seats[game.own.seat]
    return blocks + (returning(scene) if mine.stand_in and not mine.resigned else [])


def _wanted(scene: Scene, deal: DealView, turn: TurnView) -> str:
    if deal.phase == "giving":
        return f"give three cards to {_receiver(scene, deal)}"
    top = shown(deal.parcel[-1])
    if turn.pass_takes:
        return f"take {counted(deal.worth, 'point')}{f' or play on {top}' if _fits(turn) else ''}"
    return f"play on {top} or let it go" if _fits(turn) else f"nothing fits on {top}, so let it go"


def _parcel(deal: DealView) -> list[Block]:
    if not deal.parcel:
        return []
    reserve = f"{counted(deal.reserve, 'card')} left in the reserve" if deal.reserve else "The last parcel of the deal"
    return [
        Heading(f"The parcel, worth {counted(deal.worth, 'point')}"),
        Faces(deal.parcel),
        Paragraph(f"{shown(deal.parcel[-1])} is on top. {reserve}."),
    ]


def _giving(scene: Scene, deal: DealView, turn: TurnView) -> list[Block]:
    example = " ".join(sorted(scene.game.own.hand, key=RANK.__getitem__)[:GIFT_SIZE])
    return [
        Callout(f"Choose three cards to give to {_receiver(scene, deal)}."),
        Paragraph("You get three in return, and see them once everyone has chosen."),
        Heading("How to move"),
        *options(scene, Option("Any three, like", example, f"give {example}")),
    ]


def _playing(scene: Scene, deal: DealView, turn: TurnView) -> list[Block]:
    fits = _fits(turn)
    if turn.pass_takes:
        passing = f"Passing now takes the parcel: you score {counted(deal.worth, 'point')}."
    else:
        passing = "Passing now does not take the parcel for you."
    offered = [Option(f"Play {shown(card)}", card, f"play {card}") for card in fits]
    offered.append(Option("Take the parcel" if turn.pass_takes else "Keep your cards", "pass", "pass"))
    fitting = listing([shown(card) for card in fits], "or")
    return [
        Paragraph(f"You can play {fitting}." if fits else "None of your cards fits."),
        Callout(passing),
        Heading("How to move"),
        *options(scene, *offered),
        *_orders(scene, deal, turn),
    ]


def _orders(scene: Scene, deal: DealView, turn: TurnView) -> list[Block]:
    """Suggested only where this parcel could bring another mail: with `auto_pass`, for a card of its colour."""
    hand = sorted(scene.game.own.hand, key=RANK.__getitem__)
    live = [card for card in hand if not scene.auto_pass or COLOUR[card] == COLOUR[deal.parcel[-1]]]
    offered = []
    if (first := next((card for card in hand if card in _fits(turn)), None)) and len(live) > 1:
        same_colour = [card for card in live if card != first and COLOUR[card] == COLOUR[first]]
        if second := max(same_colour, key=lambda card: (RANK[card] - RANK[first]) % 6, default=None):
            label = f"Play {shown(first)}, and {shown(second)} later if it fits"
            offered.append(Option(label, f"{first} then {second}", f"play {first} --then {second}"))
        offered.append(Option(f"Play only {shown(first)}", f"{first} then pass", f"play {first} --then pass"))
    if live and not turn.pass_takes:
        offered.append(Option("Sit this parcel out", "pass all", "pass --then pass"))
    if not offered:
        return []
    return [Paragraph("To save a mail, say now what to do for the rest of this parcel."), options(scene, *offered)[-1]]


def _fits(turn: TurnView) -> tuple[str, ...]:
    return tuple(action["card"] for action in turn.actions if action["type"] == "play")


def _receiver(scene: Scene, deal: DealView) -> str:
    return scene.names[receiver(scene.game.own.seat, deal.gives_to)]
