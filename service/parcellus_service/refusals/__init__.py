"""Saying no to a player, in any channel. A refusal holds facts; `wording.refusals` has its sentence."""

from .codes import CODES


class Refusal(Exception):
    """Raised inside a transaction, it leaves nothing changed."""

    code: str

    @property
    def status(self) -> int:
        return CODES[self.code].status

    @property
    def headers(self) -> dict[str, str]:
        return {}
