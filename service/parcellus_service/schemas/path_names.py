"""A player's name as one step of a path, on the pages and in the API."""

# Browsers and HTTP libraries take these for steps up the path, even if they are escaped.
_DOTS = (".", "..")
# No name has this character.
_MARK = "~"


def step_for(name: str) -> str:
    return _MARK + name if name in _DOTS else name


def name_at(step: str) -> str:
    name = step.removeprefix(_MARK)
    return name if name in _DOTS else step
