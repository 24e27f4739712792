"""The three bots of an arena, and the throwaway players that they sit down as."""

import re
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from parcellus_client.errors import ParcellusError
from parcellus_client.kit.asking import Bot
from parcellus_client.kit.loading import load_bot
from parcellus_client.kit.retry import Patience, Tell

if TYPE_CHECKING:
    from parcellus_client.client import Client


@dataclass(frozen=True)
class Entrant:
    """A house bot has no `bot`, and is known to the server by its `spec`."""

    name: str
    spec: str
    bot: Bot | None


@dataclass(frozen=True)
class Account:
    name: str
    token: str | None = field(default=None, repr=False)


def is_house(spec: str) -> bool:
    return spec.lower().startswith("house:")


def spec_of(name: str) -> str:
    """An entrant's name, less the number of its copy."""
    return re.sub(r" #\d$", "", name)


def load_entrants(specs: Sequence[str]) -> list[Entrant]:
    """Raises `BotNotLoaded`. A bot that is named more than once is numbered."""
    entrants, so_far = [], Counter[str]()
    for spec in specs:
        so_far[spec] += 1
        name = f"{spec} #{so_far[spec]}" if specs.count(spec) > 1 else spec
        entrants.append(Entrant(name, spec, None if is_house(spec) else load_bot(spec)))
    return entrants


@contextmanager
def signed_up(url: str, entrants: Sequence[Entrant], signup_code: str | None, tell: Tell) -> Iterator[list[Account]]:
    """The players leave afterwards, which also ends any game that is still going."""
    # Here, since it brings in requests, which would slow the start of each process of a local arena.
    from parcellus_client.client import Client

    with ExitStack() as stack:
        accounts = []
        for entrant in entrants:
            if entrant.bot is None:
                accounts.append(Account(entrant.spec))
                continue
            client = stack.enter_context(Client(url))
            name = Patience(tell, seconds=10)(partial(_sign_up, client, signup_code))
            stack.callback(_leave, client, name, tell)
            accounts.append(Account(name, client.token))
        yield accounts


def _sign_up(client: "Client", signup_code: str | None) -> str:
    return client.sign_up(f"arena-{secrets.token_hex(5)}", kind="bot", signup_code=signup_code).player.name


def _leave(client: "Client", name: str, tell: Tell) -> None:
    try:
        Patience(tell, seconds=1)(client.leave)
    except ParcellusError as error:
        tell(f"Could not remove the player {name}. {error}")
