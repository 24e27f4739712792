"""The mail that carries a one-time code."""

from ...notices.claims import Notice
from ...players.codes import LIFETIME, ConfirmCode, LoginCode, code_to_send
from ...players.player import get_player
from ...storage.store import Transaction
from .declaring import letter
from .letter import Choice, Choices, Code, Letter, Paragraph

_TERMS = f"The code works once, within {LIFETIME.seconds // 60} minutes of being asked for."


@letter(ConfirmCode)
def confirmation_letter(tx: Transaction, notice: Notice, details: ConfirmCode) -> Letter | None:
    if (code := code_to_send(tx, details.code_id)) is None or notice.player_id is None:
        return None
    name, url = get_player(tx, notice.player_id).name, tx.settings.public_url
    blocks = (
        Paragraph(f"The player {name} asked to get Parcellus mail at this address. If that is you, confirm it."),
        Code(code),
        Paragraph("Type it on the page that asked for it, or in your settings."),
        Choices((Choice("If you use the command line, run", f"parcellus confirm {code}"),)),
        Paragraph(_TERMS),
    )
    footer = ("If it was not you, ignore this mail and keep the code to yourself.", _sent_by(url))
    return Letter(
        "Confirm your address for Parcellus", "Confirm your address", f"For the player {name}", blocks, footer
    )


@letter(LoginCode)
def login_letter(tx: Transaction, notice: Notice, details: LoginCode) -> Letter | None:
    if (code := code_to_send(tx, details.code_id)) is None or notice.player_id is None:
        return None
    name, url = get_player(tx, notice.player_id).name, tx.settings.public_url
    blocks = (
        Paragraph("Here is your code for logging in. Whoever has it can play your games, so keep it to yourself."),
        Code(code),
        Paragraph("Type it on the page or at the prompt that asked for it."),
        Choices((Choice("On the command line, run", f"parcellus login --code {code} --url {url}"),)),
        Paragraph(_TERMS),
    )
    footer = ("If you did not ask for it, ignore this mail. Nothing has changed.", _sent_by(url))
    return Letter("Your code to log in to Parcellus", "Log in", f"For the player {name}", blocks, footer)


def _sent_by(url: str) -> str:
    return f"Sent by the Parcellus server at {url}"
