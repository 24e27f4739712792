"""How a kind of notice is declared: as a subclass, beside the code that queues it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from ..storage.store import Transaction
    from .claims import Notice

KINDS: dict[str, type["NoticeKind"]] = {}


@dataclass(frozen=True)
class NoticeKind:
    """Its fields are the notice's details. They and `name` are stored, so a later field needs a default."""

    name: ClassVar[str]
    # Someone has just asked for it and is waiting, so it goes in the first lane.
    urgent: ClassVar[bool] = False
    # Ahead of a turn's mail from the same moment, since people reply to their newest mail.
    goes_first: ClassVar[bool] = False
    # The turn's clock does not run out while this mail is unsent, and starts again if it goes out late.
    holds_clock: ClassVar[bool] = False
    # Someone is waiting to hear whether it worked, so a failure is final.
    tried_once: ClassVar[bool] = False
    # A few may go to an address that has stopped or bounced, as the only way to turn mail on again.
    reopens_mailbox: ClassVar[bool] = False
    # Anyone can cause one, so an address gets only so many a day.
    unasked: ClassVar[bool] = False
    # It takes longer to write than a turn's, and many go at once, so a courier rests longer after it.
    costly: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls) and KINDS.setdefault(cls.name, cls) is not cls:
            raise TypeError(f"two kinds of notice are called {cls.name}")

    @classmethod
    def closing(cls, tx: "Transaction", notice: "Notice", sent: bool) -> None:
        """Called in the transaction that closes a notice as sent or dropped, for a kind that may need another."""

    @property
    def charged_to(self) -> str | None:
        """For mail with no game, the player whose share it uses if nobody has confirmed its address."""
        return None

    @property
    def is_farewell(self) -> bool:
        """Whether it goes to an address that has just stopped its mail."""
        return False
