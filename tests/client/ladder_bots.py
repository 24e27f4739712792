"""Three bots whose strengths are far apart."""

RANKS = ["9", "10", "J", "Q", "K", "A"]


def first(game):
    return game.turn.actions[0]


def _low_to_high(game):
    return sorted(game.you.hand, key=lambda card: RANKS.index(card[:-1]))


def eager(game):
    turn, hand = game.turn, _low_to_high(game)
    if turn.offers("give"):
        return turn.give(hand[:3])
    return turn.pass_() if turn.pass_takes or not turn.playable else turn.play(min(turn.playable, key=hand.index))


def content(game):
    """Stops trying once it is clear of the last."""
    scores = [seat.score for seat in game.seats]
    return hopeless(game) if game.my_seat.score > min(scores) else eager(game)


def hopeless(game):
    turn, hand = game.turn, _low_to_high(game)
    if turn.offers("give"):
        return turn.give(hand[3:])
    return turn.play(min(turn.playable, key=hand.index)) if turn.pass_takes and turn.playable else turn.pass_()


BY_STRENGTH = (eager, content, hopeless)
