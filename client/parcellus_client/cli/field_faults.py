"""The server's faults by field, told by what was typed and not by the API's names and units."""

from collections.abc import Iterator, Mapping

import click

# The parameters that may fill a field, where the two are not called the same.
_PARAMETERS = {
    "away_until": ("words",),
    "round_seconds": ("round_time",),
    "rules": ("settings",),
    "then": ("then", "words"),
    "turn_seconds": ("turn_time",),
    "webhook_format": ("form",),
    "webhook_url": ("address",),
}
# Whatever is wrong with these, the server's sentence is for a program.
_OUR_WORDS = {
    "cards": "A gift is 3 different cards, as in `give 9C 10H JS`.",
    "cursor": "No page has that cursor. Take it from the last line of the list before, or leave it out.",
    "round_seconds": "A round can last from 1 second to 365 days.",
    "turn_seconds": "A turn can last from 1 second to 30 days.",
}
# Errors end up in logs.
_SECRET = ("code", "signup_code", "webhook_url")
_LONGEST = 60
_LONGEST_OPPONENT = 320


def by_field(errors: object, field: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(errors, Mapping):
        for name, inner in errors.items():
            yield from by_field(inner, f"{field}.{name}" if field else name)
    else:
        yield from ((field, str(message)) for message in (errors if isinstance(errors, list) else [errors]))


def as_typed(errors: object, context: click.Context | None) -> list[str]:
    """A line for each fault. One that no parameter led to, as at the prompt, is about the line just typed."""
    lines = []
    for field, message in by_field(errors):
        typed, why = context and _typed(field, context), _OUR_WORDS.get(field, message)
        lines.append(f"{typed}: {why}" if typed else why)
    return list(dict.fromkeys(lines))


def _typed(field: str, context: click.Context) -> str:
    if context.command.name == "set" and "words" in context.params:
        return field  # Settings are typed by these very names.
    head, _, rest = field.partition(".")
    for parameter in context.command.params:
        value = context.params.get(str(parameter.name))
        if parameter.name in _PARAMETERS.get(head, (head,)) and value not in (None, ()):
            option = parameter.opts[0] if isinstance(parameter, click.Option) else ""
            return f"{option} {'' if head in _SECRET else _shown(head, rest, value)}".strip()
    return ""


def _shown(head: str, rest: str, value: object) -> str:
    if isinstance(value, bool):
        return ""
    if head == "setup":
        return f"({rest})" if rest else ""
    words = [str(word) for word in (value if isinstance(value, tuple) else [value])]
    if head == "opponents":
        # Every other fault quotes its opponent itself.
        words = [word for word in words if len(word) > _LONGEST_OPPONENT][:1]
    if head == "rules":
        words = [word for word in words if word.partition("=")[0].strip().replace("-", "_") == rest][-1:] or [rest]
    text = " ".join(words)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."
