"""A bot that is called when it has a turn. It needs `pip install standardwebhooks`.

export PARCELLUS_URL=... PARCELLUS_TOKEN=...
export WEBHOOK_SECRET=$(parcellus webhook set https://bots.example.org/)
python examples/webhook_bot.py 8080      # on 127.0.0.1, behind the proxy that serves that URL
"""

import os
import random
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

from parcellus_client import Action, Client, Game, ParcellusError, Refused, Turn

URL, TOKEN = os.environ.get("PARCELLUS_URL", "http://127.0.0.1:8000"), os.environ["PARCELLUS_TOKEN"]
WEBHOOK = Webhook(os.environ["WEBHOOK_SECRET"])
LARGEST_BODY = 2**16


def choose(game: Game, turn: Turn) -> Action:
    if turn.offers("accept"):
        # Or anyone could win rating from it.
        return turn.decline() if game.rated else turn.accept()
    return random.choice(turn.actions)


class Receiver(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self) -> None:
        self.send_response(self.receive())
        self.end_headers()

    def receive(self) -> int:
        """Any status but 2xx has the server try again later."""
        try:
            length = int(self.headers.get("Content-Length", 0))
            if not 0 <= length <= LARGEST_BODY:
                return 413
            message = WEBHOOK.verify(self.rfile.read(length), dict(self.headers))
        except (WebhookVerificationError, ValueError):
            return 401
        if message["type"] == "turn" and (game := Game.from_json(message["data"])).turn:
            try:
                with Client(URL, TOKEN, timeout=5, retries=0) as client:
                    client.act(game.id, choose(game, game.turn))
            except ParcellusError as error:
                # A delivery can come twice, and then its turn is over.
                return 204 if isinstance(error, Refused) and error.status == 409 else 503
        return 204


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8080), Receiver).serve_forever()
