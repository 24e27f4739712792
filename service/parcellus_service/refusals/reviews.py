"""Refusals about reviews and hints."""

from . import Refusal


class ReviewTooEarly(Refusal):
    code = "game_not_over"


class ReviewFailed(Refusal):
    """It was tried, and has been given up."""

    code = "internal"


class NoHintsHere(Refusal):
    code = "no_hints"


class HintOutOfTurn(Refusal):
    code = "not_your_turn"


class HintFailed(Refusal):
    code = "internal"
