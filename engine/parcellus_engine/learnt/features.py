"""A network's inputs and outputs. Any change here needs new weights.

Training runs this very code on arrays of positions, so it uses only arithmetic, and never `if`, `and` or `max`.
"""

from collections.abc import Iterable

from .knowledge import JACK, NINES, Knowledge

# The suits of a colour differ only in the jack of hearts, so a network sees and chooses kinds of card.
_KINDS = tuple(0o0101 << (12 * colour + rank) & ~JACK for colour in (0, 1) for rank in range(6))
# The outputs: play one of six ranks or the jack of hearts, pass, or set one of 13 kinds aside for the gift.
PASS = 7
CHOICES = 21

# By rank, the black cards that fit on it where any higher rank does.
_ABOVE = tuple(0o0101 * ranks for ranks in (0o76, 0o74, 0o70, 0o60, 0o40, 0o01))
_SIZES = (2, 3, 4, 5, 6, 7, 8, 10, 12)
_NEEDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 19, 22, 26, 31, 38, 48)
_LEADS = (-18, -12, -8, -5, -2, 0, 1, 3, 6, 9, 13, 19)
_MERIT_LEADS = (-8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9)


def choices(known: Knowledge) -> list[int]:
    """For each output, the cards in hand that it stands for, or 0 if it is not allowed. An allowed pass is 1."""
    playable, spare = known.hand & known.fits, known.hand * known.giving
    plays = [playable & (_KINDS[rank] | _KINDS[6 + rank]) for rank in range(6)]
    return [*plays, playable & JACK, 1 - known.giving, *(spare & kind for kind in _KINDS), spare & JACK]


def features(known: Knowledge) -> list[int]:
    """Each is 0 or 1."""
    return [*_cards(known), *_parcel(known), *_race(known), *_game(known), *_threats(known), *_chain(known)]


def _cards(known: Knowledge) -> Iterable[int]:
    red = known.top // 12
    unseen = ~(known.hand | known.gave | known.seen)
    for cards in (known.hand, known.gave & ~known.seen, known.received, unseen):
        yield from _ranks(cards | cards >> 6, red)
        yield from _ranks(cards & cards >> 6, red)
        yield cards & JACK != 0
    for cards in (*known.withheld, *known.played[1:]):
        yield from _ranks(cards | cards >> 6, red)


def _ranks(cards: int, red: int) -> list[int]:
    """The lower suit of each colour, with the top card's colour first."""
    return [half >> rank & 1 for half in (cards >> 12 * red, cards >> 12 * (1 - red)) for rank in range(6)]


def _parcel(known: Knowledge) -> Iterable[int]:
    playing = 1 - known.giving
    yield from (known.giving, known.top // 12, known.has_jack, known.pass_takes, *known.passed[1:])
    yield from (playing * (known.top % 6 == rank) for rank in range(6))
    yield from (playing * (known.top_by == seat) for seat in range(3))
    yield from _at_least(known.size, _SIZES)
    yield from _at_least(known.reserve, range(1, 6))
    for held in known.held:
        yield from _at_least(held, range(1, 7))


def _race(known: Knowledge) -> Iterable[int]:
    worth = known.size + 2 * known.has_jack
    for needs in known.needs:
        yield from _at_least(needs, _NEEDS)
        yield from _at_least(worth - needs, (-6, -1, 0))
    for other in (1, 2):
        yield from _at_least(known.needs[other] - known.needs[0], _LEADS)
        yield from _at_least(known.merits[0] - known.merits[other], _MERIT_LEADS)
    yield from _at_least(known.merits[1] - known.merits[2], (-3, 0, 1, 4))


def _game(known: Knowledge) -> Iterable[int]:
    for surprises in known.surprises[1:]:
        yield from _at_least(surprises, (1, 2, 4))
    yield from _at_least(known.number, (2, 3))
    yield from (known.giving * (known.dealer == seat) for seat in range(3))
    yield from (known.gives_right, known.next_higher, known.bonus == 1, known.bonus == 2)
    yield from (known.empty_passes, known.alternate, known.end_of_deal)


def _threats(known: Knowledge) -> Iterable[int]:
    """Who might top the parcel as it lies, and each card that I could put on it where any higher rank fits."""
    yield from _holders(known, known.fits)
    playable = (known.hand & known.fits) * (1 - known.next_higher)
    for rank in range(6):
        held = playable & (NINES << rank) != 0
        yield from _holders(known, held * (_ABOVE[rank] << 12 * (known.top // 12)))


def _chain(known: Knowledge) -> Iterable[int]:
    """Where only the next rank fits, a card's place after the top card matters, and not its rank."""
    chained = known.next_higher * (1 - known.giving)
    for step in range(2, 7):
        place = 12 * (known.top // 12) + (known.top + step) % 6
        yield from _holders(known, chained * (0o0101 << place))


def _holders(known: Knowledge, cards: int) -> list[int]:
    """Whether I hold one of them, I gave one, one or two are unseen, and each other seat may well hold one."""
    unseen = cards & ~(known.hand | known.gave | known.seen)
    likely = [unseen & ~withheld != 0 for withheld in known.withheld[1:]]
    given = cards & known.gave & ~known.seen
    return [cards & known.hand != 0, given != 0, unseen != 0, unseen & (unseen - 1) != 0, *likely]


def _at_least(number: int, steps: Iterable[int]) -> list[int]:
    return [number >= step for step in steps]
