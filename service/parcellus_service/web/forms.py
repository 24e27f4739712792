"""Reading a posted form, and showing it again with the reasons when it is refused."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from flask import g, redirect, request
from werkzeug import Response

from ..refusals import Refusal
from ..refusals.channels import Unauthenticated
from ..refusals.values import BadValue, Invalid
from ..wording.refusals import explain, explain_fields

FormResponse = Response | tuple[str, int, dict[str, str]]
# Where a reason goes that is about no one field.
WHOLE_FORM = "form"

_FIELD = {"name_taken": "name", "signup_code_needed": "signup_code", "wrong_code": "code", "email_taken": "code"}


def read(**readers: Callable[[str], Any]) -> dict[str, Any]:
    """Each field through its reader, which may raise `ValueError`. All that are wrong are named at once."""
    values = {}
    errors: dict[str, list[BadValue | str]] = {}
    for name, reader in readers.items():
        try:
            values[name] = reader(request.form.get(name, "").strip())
        except ValueError as error:
            errors[name] = [error if isinstance(error, BadValue) else str(error)]
    if errors:
        raise Invalid(errors)
    return values


def optional(reader: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: reader(text) if text else None


def one_of(choices: Mapping[str, Any]) -> Callable[[str], Any]:
    def reader(text: str) -> Any:
        if text not in choices:
            raise ValueError("Choose one of these.")
        return choices[text]

    return reader


def refused_on(page: Callable[[], str]) -> Callable[[Callable[[], Response]], Callable[[], FormResponse]]:
    """If the handler is refused, the answer is `page`, whose fields then show what was typed and why it failed."""

    def guard(handler: Callable[[], Response]) -> Callable[[], FormResponse]:
        @wraps(handler)
        def guarded() -> FormResponse:
            try:
                return handler()
            except Refusal as refusal:
                if isinstance(refusal, Unauthenticated):
                    raise
                errors = explain_fields(refusal) or {_FIELD.get(refusal.code, WHOLE_FORM): [explain(refusal)]}
                g.setdefault("reasons", {name: " ".join(messages) for name, messages in errors.items()})
                return page(), refusal.status, refusal.headers

        return guarded

    return guard


def show_beside(field: str, reason: str) -> None:
    """For a handler that knows better than its refusal which field is at fault."""
    g.reasons = {field: reason}


def reasons() -> dict[str, str]:
    return dict(g.get("reasons", {}))


def go_to(url: str) -> Response:
    return redirect(url, 303)
