"""The turn last shown in each game, so that a move meant for it is never applied to a later one."""

import contextlib
from urllib.parse import quote, unquote

from parcellus_client.cli import config, terminal
from parcellus_client.game import Game

SUFFIX = ".turn"
# An empty file beside it says that the turn is an invitation.
INVITATION = ".invitation"


class ShownTurns:
    """A file for each game, in a folder for each token: players on one machine never meet, and need no lock."""

    def __init__(self, url: str, token: str) -> None:
        self._folder = config.token_folder(url, token)
        self._warned = False

    def all(self) -> dict[str, str]:
        """Turn ids by game id."""
        try:
            files = sorted(self._folder.glob(f"*{SUFFIX}"))
            return {unquote(file.stem): file.read_text("utf-8", "replace").strip() for file in files}
        except OSError as error:
            self._warn(error)
            return {}

    def is_invitation(self, game_id: str) -> bool:
        with contextlib.suppress(OSError):
            return (self._folder / _file_name(game_id, INVITATION)).exists()
        return False

    def note(self, game: Game) -> None:
        """Note that the player has seen the game as it stands."""
        if game.turn is None:
            self.forget(game.id)
            return
        try:
            config.make_folder(self._folder)
            config.write_privately(self._folder / _file_name(game.id), game.turn.id)
            mark = self._folder / _file_name(game.id, INVITATION)
            if game.turn.offers("accept"):
                mark.touch()
            else:
                mark.unlink(missing_ok=True)
        except OSError as error:
            self._warn(error)

    def forget(self, game_id: str) -> None:
        try:
            for suffix in (SUFFIX, INVITATION):
                (self._folder / _file_name(game_id, suffix)).unlink(missing_ok=True)
        except OSError as error:
            self._warn(error)

    def _warn(self, error: OSError) -> None:
        if not self._warned:
            self._warned = True
            terminal.complain(
                f"Cannot keep track of shown turns in {config.folder()}: {error.strerror}. "
                "A move will go to whichever turn is open."
            )


def _file_name(game_id: str, suffix: str = SUFFIX) -> str:
    return quote(game_id, safe="", errors="replace") + suffix
