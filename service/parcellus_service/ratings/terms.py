"""Which games may be rated."""

from parcellus_engine.rules.options import Rules


def check_may_be_rated(rules: Rules, turn_seconds: int | None, *, practice: bool = False) -> None:
    """Raises `Invalid` at `rated`."""
