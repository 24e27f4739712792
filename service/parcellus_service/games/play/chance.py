"""Shuffles and lots, from the operating system: there is no seed to leak."""

from secrets import SystemRandom

from parcellus_engine.rules.cards import DECK, Cards

CHANCE = SystemRandom()


def shuffle() -> Cards:
    return tuple(CHANCE.sample(DECK, len(DECK)))
