"""What the pages know of the API. They may not import it, so the app hands it to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from flask import current_app


@dataclass(frozen=True, slots=True)
class ApiFacts:
    """`refusal_codes` has, by operation id, the codes with which it can refuse."""

    prefix: str
    openapi_yaml: Callable[[], str]
    refusal_codes: Mapping[str, Sequence[str]]

    def owns(self, path: str) -> bool:
        """Even if no route has that path."""
        return f"{path}/".startswith(f"{self.prefix}/")


def api_facts() -> ApiFacts:
    return cast(ApiFacts, current_app.extensions["parcellus_api"])
