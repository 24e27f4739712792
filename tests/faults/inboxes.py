"""Where notices arrive. One that comes twice keeps its id, and counts once."""

import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.mailbox import SmtpServer


class Inboxes:
    def __init__(self):
        self.smtp = SmtpServer()
        self.webhooks_fail = False
        self.posts = 0
        self._hooks = ThreadingHTTPServer(("127.0.0.1", 0), _Hook)
        self._hooks.inboxes = self
        self._hooks.handle_error = lambda *request: None  # A node was killed in the middle of posting.
        self._arrived = defaultdict(set)
        self._sorted = 0
        self._lock = threading.Lock()

    def __enter__(self):
        self.smtp.start()
        threading.Thread(target=self._hooks.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.smtp.stall = False
        self.smtp.stop()
        self._hooks.shutdown()
        self._hooks.server_close()

    def webhook_url(self, name):
        return f"http://127.0.0.1:{self._hooks.server_port}/{name}"

    def take_post(self, name, game_id, notice_id):
        with self._lock:
            self.posts += 1
            self._arrived[name, game_id].add(notice_id)

    def count(self, name, game_id):
        with self._lock:
            for mail in self.smtp.mails[self._sorted :]:
                self._sorted += 1
                # A game's mails are one thread, whose id holds the game's.
                for word in re.findall(r"\w+", mail.message.get("References", "")):
                    self._arrived[mail.to.partition("@")[0], word].add(mail.id)
            return len(self._arrived[name, game_id])


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        inboxes, notice = self.server.inboxes, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not (failing := inboxes.webhooks_fail):
            inboxes.take_post(self.path[1:], notice["data"]["id"], self.headers["webhook-id"])
        self.send_response(500 if failing else 204)
        self.end_headers()

    def log_message(self, *line):
        pass
