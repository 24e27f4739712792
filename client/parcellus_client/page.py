"""A list that the server answers with."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from parcellus_client.answer import Answer, Json

Item = TypeVar("Item", bound=Answer)


@dataclass(frozen=True)
class Page(Generic[Item]):
    """Can be looped over, indexed and tested like a list. `next` is the cursor for more, if there is more."""

    items: tuple[Item, ...]
    next: str | None
    raw: Json = field(repr=False, compare=False)

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> Item:
        return self.items[index]


def read_page(kind: type[Item], key: str, raw: Json) -> Page[Item]:
    return Page(tuple(map(kind.from_json, raw[key])), raw.get("next"), raw)


def every_item(page_at: Callable[[str | None], Page[Item]]) -> Iterator[Item]:
    """`page_at` takes a cursor. Pages are fetched as they are needed."""
    page = page_at(None)
    yield from page
    while page.next is not None:
        page = page_at(page.next)
        yield from page
