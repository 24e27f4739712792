"""A club's members, who play by mail, by page and as bots, whatever happens to the server."""

import random
import re
import smtplib
from itertools import cycle
from urllib.parse import urlencode

from parcellus_client import Client
from parcellus_client.kit.runner import run_bot
from tests.faults.crowd import PATIENCE_SECONDS, Balancer
from tests.service.mail.inbound.friends import Typed, by_smtp, first_offer
from tests.support.live import eventually
from tests.support.mailbox import reply_to


class ByMail:
    """Has only a mail program, whose relay tries each node's listener in turn."""

    def __init__(self, name, nodes, smtp):
        self.name, self.address, self.smtp, self.club = name, f"{name.lower()}@example.org", smtp, Balancer(nodes)
        self._ports = cycle(int(node.env["PARCELLUS_SMTP_LISTEN"].rpartition(":")[2]) for node in nodes)

    @property
    def mails(self):
        return self.smtp.to(self.address)

    def say_yes(self):
        self._reply(eventually(lambda: self.mails)[0], "yes")

    def play_until(self, over):
        read = set()
        while not (over.wait(0.05) or self.club.closed):
            for mail in self.mails:
                is_new = mail.id not in read and mail.message["Auto-Submitted"] == "auto-generated"
                read.add(mail.id)
                if is_new and "/t/" in mail.text and "\n* Reply “" in mail.text and "FINAL SCORES" not in mail.text:
                    self._reply(mail, first_offer(mail))

    def _reply(self, mail, words):
        reply = Typed(mail, words)
        reply.raw = reply_to(mail, words, sender=f"{self.name} <{self.address}>")

        def taken():
            try:
                by_smtp(next(self._ports), reply)
            except (OSError, smtplib.SMTPException):
                return self.club.closed
            return True

        eventually(taken, PATIENCE_SECONDS)


class ByPage:
    """Has a cookie, finds the games on the home page, and posts their forms."""

    def __init__(self, member):
        self.club, self._chance = member.club, random.Random(member.name)
        self._headers = {"Cookie": f"parcellus={member.token}", "Content-Type": "application/x-www-form-urlencoded"}

    def play_until(self, over):
        ended = set()
        while not over.wait(0.8):
            for path in set(re.findall(r'href="(/games/[0-9a-z]{10})\b', self._read("/"))) - ended:
                while self._move(path, page := self._read(path)):
                    pass
                if 'id="resign"' not in page:
                    ended.add(path)

    def _read(self, path):
        reply = self.club.send("GET", path, self._headers, None)
        assert reply.status == 200, reply.text
        return reply.text

    def _move(self, path, page):
        form = dict(re.findall(r'type="hidden" name="(csrf|turn)" value="([^"]+)"', page))
        if to_give := re.findall(r'name="give" value="(\w+)"', page):
            form.update(do="give", give=self._chance.sample(to_give, 3))
        elif fitting := re.findall(r'name="play" value="(\w+)"', page):
            form.update(play=self._chance.choice(fitting))
        elif button := re.search(r'name="do" value="(pass|return)"', page):
            form.update(do=button[1])
        else:
            return False
        reply = self.club.send("POST", f"{path}/move", self._headers, urlencode(form, doseq=True))
        assert reply.status in (303, 409), reply.text
        return True


class ByBot:
    """The client's runner, which knows of one node only."""

    def __init__(self, member, node):
        self.club, self._url, self._token = member.club, node.url, member.token
        self._chance = random.Random(member.name)

    def play_until(self, over):
        with Client(self._url, self._token) as client:
            while not (over.wait(0.3) or self.club.closed):
                assert run_bot(self._choose, client, until_done=True, tell=lambda line: None) == 0

    def _choose(self, game):
        return self._chance.choice(game.turn.actions)
