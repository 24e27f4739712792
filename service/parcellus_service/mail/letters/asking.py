"""What a letter asks of its reader: the cards that matter, and the choices."""

from parcellus_engine.rules.cards import COLOUR, RANK, Cards
from parcellus_engine.rules.prompt import AcceptOrDecline, GiveThree, PlayOrPass
from parcellus_engine.rules.state import GIFT_SIZE

from ...wording import _, ngettext, npgettext, pgettext
from ...wording.cards import in_a_sentence, rank_letter, with_sign
from ...wording.formats import all_of, one_of
from ...wording.labels import card_name
from ...wording.seats import name_in_list, name_while_waiting, player_name, seat_state
from .letter import Block, Callout, Faces, Link, Paragraph, Points
from .passages import Option, how_to_talk, options
from .scene import Scene
from .stakes import before_sitting_down, cost_of_stand_in, not_held


def asking(scene: Scene) -> list[Block]:
    """In full. With no turn open, what the game waits for."""
    match scene.prompt:
        case GiveThree() as asked:
            wanted = _("Choose three cards to give to {name}.", name=scene.names[asked.receiver])
            first = [Callout(f"{wanted} " + _("You get three in return.")), _hand(scene)]
        case PlayOrPass() as asked:
            first = [Callout(f"{_what_fits(asked)} {_what_passing_does(asked)}"), *_parcel(scene), _hand(scene)]
        case AcceptOrDecline():
            first = []
        case None:
            return _waiting(scene)
    return [*first, *choices(scene, orders=True), *_small_print(scene)]


def asking_again(scene: Scene) -> list[Block]:
    """In short, under an answer that leaves the turn open."""
    if isinstance(scene.prompt, PlayOrPass):
        return [Paragraph(_what_fits(scene.prompt)), _hand(scene), *choices(scene)]
    return [_hand(scene), *choices(scene)] if isinstance(scene.prompt, GiveThree) else choices(scene)


def choices(scene: Scene, orders: bool = False) -> list[Block]:
    match scene.prompt:
        case GiveThree(hand, receiver):
            lowest = sorted(hand, key=RANK.__getitem__)[:GIFT_SIZE]
            purpose = pgettext(
                "Reply “…” …",
                "to give your three lowest to {name}, or name any other three",
                name=scene.names[receiver],
            )
            return [options(scene, Option(purpose, " ".join(map(in_a_sentence, lowest)), " ".join(["give", *lowest])))]
        case PlayOrPass() as asked:
            return [options(scene, *_moves(asked), *(_orders(scene, asked) if orders else ()))]
        case AcceptOrDecline():
            return [*before_sitting_down(scene), *_yes_or_no(scene)]
    return []


def returning(scene: Scene) -> list[Block]:
    back = options(
        scene, Option(pgettext("Reply “…” …", "to take your seat again"), pgettext("reply word", "back"), "back")
    )
    return [Paragraph(" ".join(cost)), back] if (cost := cost_of_stand_in(scene)) else [back]


def _what_fits(asked: PlayOrPass) -> str:
    top, ranks = with_sign(asked.top), one_of(map(rank_letter, asked.ranks))
    if asked.colour == "red":
        rule = _("{top} is on top, so a red {ranks} fits.", top=top, ranks=ranks)
    else:
        rule = _("{top} is on top, so a black {ranks} fits.", top=top, ranks=ranks)
    return rule if asked.fits else f"{rule} " + _("You have none.")


def _what_passing_does(asked: PlayOrPass) -> str:
    if not asked.pass_takes:
        return _("Passing now does not take the parcel for you.")
    return ngettext(
        "Passing now takes the parcel: you score {n} point.",
        "Passing now takes the parcel: you score {n} points.",
        asked.worth,
    )


def _parcel(scene: Scene) -> list[Block]:
    deal = scene.game.deal
    if not (deal and deal.parcel):
        return []
    if deal.reserve:
        label = ngettext("The parcel, worth {n} point:", "The parcel, worth {n} points:", deal.worth)
    else:
        label = ngettext(
            "The deal's last parcel, worth {n} point:", "The deal's last parcel, worth {n} points:", deal.worth
        )
    return [Faces(label, deal.parcel)]


def _hand(scene: Scene) -> Block:
    hand: Cards = tuple(sorted(scene.game.own.hand, key=lambda card: (COLOUR[card], RANK[card])))
    fits = scene.prompt.fits if isinstance(scene.prompt, PlayOrPass) else ()
    return Faces(_("Your hand:"), hand, fits) if hand else Paragraph(_("You have no cards left in this deal."))


def _moves(asked: PlayOrPass) -> list[Option]:
    plays = [
        Option(pgettext("Reply “…” …", "to play {card}", card=with_sign(card)), in_a_sentence(card), f"play {card}")
        for card in sorted(asked.fits, key=RANK.__getitem__)
    ]
    if asked.pass_takes:
        return [Option(pgettext("Reply “…” …", "to take the parcel"), pgettext("reply word", "pass"), "pass"), *plays]
    return [
        *plays,
        Option(pgettext("Reply “…” …", "to play nothing this time"), pgettext("reply word", "pass"), "pass"),
    ]


def _orders(scene: Scene, asked: PlayOrPass) -> list[Option]:
    """Offered only where this parcel could bring another mail: with `auto_pass`, for another card of its colour."""
    card = min(asked.fits, key=RANK.__getitem__, default=None)
    auto_pass = scene.player.auto_pass if scene.player else True
    later = [it for it in scene.game.own.hand if it != card and (COLOUR[it] == asked.colour or not auto_pass)]
    if not later or (card is None and asked.pass_takes):
        return []
    if card is None:
        auto = pgettext("Reply “…” …", "to pass, and let us finish this parcel: the quick way, not the strong one")
        keep = pgettext("Reply “…” …", "to pass until this parcel is taken")
        return [
            Option(auto, pgettext("reply word", "pass auto"), "pass --auto"),
            Option(keep, pgettext("reply word", "pass all"), "pass --then pass"),
        ]
    auto = pgettext(
        "Reply “…” …",
        "to play {card}, and let us finish this parcel: the quick way, not the strong one",
        card=with_sign(card),
    )
    keep = pgettext("Reply “…” …", "to play {card}, and nothing more on this parcel", card=with_sign(card))
    return [
        Option(auto, pgettext("reply word", "{card} auto", card=in_a_sentence(card)), f"play {card} --auto"),
        Option(keep, pgettext("reply word", "{card} then pass", card=in_a_sentence(card)), f"play {card} --then pass"),
    ]


def _yes_or_no(scene: Scene) -> list[Block]:
    if scene.game.on_decline == "reopen":
        no = Option(
            pgettext("Reply “…” …", "to turn it down, so that someone else can be asked"),
            pgettext("reply word", "no"),
            "decline",
        )
    else:
        no = Option(
            pgettext("Reply “…” …", "to turn it down, which ends it for everyone"),
            pgettext("reply word", "no"),
            "decline",
        )
    if scene.doubled:
        twice = _(
            "You have been asked to this game twice, and can hold only your other seat. Ask {name} to give this one "
            "to someone else, or pass the invitation's link on to a friend.",
            name=scene.names[0],
        )
        return [Callout(twice), *([options(scene, no)] if scene.reply_to and scene.game.on_decline == "reopen" else [])]
    if scene.token and not (scene.reply_to or scene.player):
        return [Paragraph(_("Open the table, below, to join or to turn it down."))]
    unconfirmed = _("This address is not confirmed yet, so the answer cannot come by mail.")
    return [
        *([] if scene.token else [Paragraph(unconfirmed)]),
        options(
            scene,
            Option(pgettext("Reply “…” …", "to join the game"), pgettext("reply word", "yes"), "accept"),
            no,
        ),
    ]


def _in_words(scene: Scene) -> list[str]:
    """Where the examples have a suit's sign, which is hard to type."""
    match scene.prompt:
        case GiveThree(hand):
            cards = sorted(hand, key=RANK.__getitem__)[:GIFT_SIZE]
        case PlayOrPass(fits=fits):
            cards = sorted(fits, key=RANK.__getitem__)[:1]
        case _:
            return []
    if not (scene.reply_to and cards) or in_a_sentence(cards[0]) == cards[0]:
        return []
    return [_("You can reply in words too, such as “{words}”.", words=", ".join(map(card_name, cards)))]


def _small_print(scene: Scene) -> list[Block]:
    turn, sentences = scene.game.own.turn, _in_words(scene)
    if turn and turn.deadline:
        sentences.append(_("You have until {time}.", time=scene.moment(turn.deadline)))
    if scene.game.deal:
        sentences += not_held(scene, scene.game.seats[scene.game.own.seat].away_until)
        sentences += how_to_talk(scene)
    if scene.reply_to and scene.player and scene.player.needs_name:
        sentences.append(
            _(
                "The others see you as {name}. To change that, reply “name” and your name, and nothing else.",
                name=player_name(scene.player.name),
            )
        )
    return [Paragraph(" ".join(sentences))] if sentences else []


def seats_to_be_taken(scene: Scene) -> list[Block]:
    game = scene.game
    others = [seat for seat in game.seats if seat.seat != game.own.seat]
    lines = tuple(
        _("{who}: {state}", who=name_while_waiting(it, is_reader=False), state=seat_state(it)) for it in others
    )
    dealt = [_("The cards are dealt once every seat is taken.")]
    if game.waits_until:
        dealt.append(_("If that is not by {time}, the game is off.", time=scene.moment(game.waits_until)))
    link: list[Block] = [Link(_("The link to share"), game.invite_url)] if game.invite_url else []
    return [Points(lines), Paragraph(" ".join(dealt)), *link]


def before_the_deal(scene: Scene) -> list[Block]:
    """What the reader can do at a table that waits, if not for their answer."""
    game = scene.game
    mine = game.seats[game.own.seat]
    if game.status != "waiting" or scene.prompt or mine.resigned:
        return []
    if mine.declined:
        after_all = Option(
            pgettext("Reply “…” …", "to take the seat after all"), pgettext("reply word", "yes"), "accept"
        )
        return [*before_sitting_down(scene), options(scene, after_all)]
    if mine.seat:
        return [
            options(
                scene, Option(pgettext("Reply “…” …", "to give up your seat"), pgettext("reply word", "stand"), "stand")
            )
        ]
    free = [seat for seat in game.seats if not seat.accepted]
    meant = [it for it in free if it.declined or (it.invitation and it.invitation.state == "undelivered")] or free
    purpose = npgettext(
        "Reply “…” …", "to give the free seat to a house bot", "to give both seats to house bots", len(meant)
    )
    command = f"fill house:medium --seat {meant[0].seat}" if len(meant) == 1 else "fill house:medium"
    if len(meant) < len(free):
        name = name_in_list(meant[0])
        purpose = pgettext("Reply “…” …", "to seat a house bot in place of {name}", name=name)
    typed = pgettext("reply word", "bot") if len(meant) == 1 else pgettext("reply word", "bots")
    return [options(scene, Option(purpose, typed, command))]


def _waiting(scene: Scene) -> list[Block]:
    game = scene.game
    if game.deal is None:
        declined = [Callout(_("You have turned this seat down."))] if game.seats[game.own.seat].declined else []
        return [*declined, *seats_to_be_taken(scene), *before_the_deal(scene)]
    mine, waits_for = game.seats[game.own.seat], all_of(scene.names[seat] for seat in game.to_act)
    state = _("The game is paused.") if game.paused else _("The game waits for {names}.", names=waits_for)
    blocks = [Callout(state), *_parcel(scene), _hand(scene)]
    if game.own.order is not None:
        withdraw = Option(pgettext("Reply “…” …", "to withdraw that order"), pgettext("reply word", "cancel"), "cancel")
        blocks += [Paragraph(order_sentence(game.own.order, game.own.order_takes)), options(scene, withdraw)]
    return [*blocks, *returning(scene)] if mine.stand_in and not mine.resigned else blocks


def order_sentence(order: Cards, takes: bool) -> str:
    cards = all_of(map(with_sign, order))
    if not order:
        return _("For the rest of this parcel, we pass for you.")
    if takes:
        return ngettext(
            "For the rest of this parcel, we take it when we can, and else play {cards} if it fits.",
            "For the rest of this parcel, we take it when we can, and else play the first of {cards} that fits.",
            len(order),
            cards=cards,
        )
    return ngettext(
        "For the rest of this parcel, we play {cards} for you if it fits, and else pass.",
        "For the rest of this parcel, we play the first of {cards} that fits, and else pass.",
        len(order),
        cards=cards,
    )
