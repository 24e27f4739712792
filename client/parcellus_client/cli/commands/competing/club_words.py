"""How the words after a club's or a season's command are read. A name with spaces needs no quotes."""

from collections.abc import Sequence

import click

from parcellus_client.cli.invocation import WrongUsage

club_option = click.option("--club", "-c", "which", metavar="CLUB", help="The club, if several could be meant.")
undo_option = click.option("--undo", is_flag=True, help="Play after all.")


def joined(words: Sequence[str]) -> str | None:
    return " ".join(words) if words else None


def club_named(words: Sequence[str], which: str | None) -> str | None:
    """For `[CLUB]`."""
    if words and which is not None:
        raise WrongUsage("Two clubs are named, one of them with --club. Give only one of the two.")
    return joined(words) if words else which


def club_and_name(words: Sequence[str], which: str | None) -> tuple[str | None, str]:
    """For `[CLUB] NAME`."""
    if which is not None or len(words) == 1:
        return which, " ".join(words)
    if len(words) > 2:
        raise WrongUsage("Put quotes round a name that has spaces, or name the club with --club.")
    return words[0], words[1]
