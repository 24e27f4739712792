"""Whatever the order of address changes, lost sessions and joined players, a mailbox that I can read gets me my games.

The model knows only what one person has typed and been answered. It reads no row, but for the codes in their mail.
"""

import random
from dataclasses import dataclass, field

import pytest

from parcellus_service.games.setup.invitations import stop_address
from parcellus_service.games.store import audit
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.players.mailboxes import register_mailbox
from tests.support.club import Member
from tests.support.mailbox import read_maildir

STEPS = 60


@dataclass(eq=False)
class Account:
    id: str
    session: Member | None
    confirmed: str | None = None
    games: set = field(default_factory=set)


class Person:
    def __init__(self, club, seed):
        self.club, self.chance, self.seed = club, random.Random(seed), seed
        self.mailboxes = [f"{name}{seed}@example.org" for name in ("home", "work", "old")]
        self.accounts, self.codes, self.made, self.seen = [], [], 0, set()
        self.courier = mail_courier(club.store)
        self.sign_up()

    def read_mail(self):
        self.courier.send_due()
        inbox = self.club.store.settings.maildir
        new = [
            (mail.to.lower(), mail.code)
            for mail in read_maildir(inbox)
            if mail.to.lower() in self.mailboxes and "Code:" in mail.text
        ]
        for file in inbox.glob("new/*"):
            file.unlink()
        self.codes += new
        return new

    def login_code(self, account):
        """A limit may make them wait, but says so."""
        self.read_mail()
        while (asked := self.club.stranger.post("/v1/logins", {"email": account.confirmed})).ok["limited"]:
            self.club.clock.advance(seconds=int(asked.headers["Retry-After"]))
        ((_, code),) = self.read_mail()
        return code

    def sign_up(self, account=None):
        self.made += 1
        member = self.club.join(f"p{self.seed}-{self.made}", notify_email=False)
        self.accounts.append(Account(member.get("/v1/me").ok["id"], member))
        self.play(self.accounts[-1], alone=True)

    def play(self, account, alone=False):
        others = [it for it in self.accounts if it is not account and it.session]
        other = self.chance.choice(others) if others and not alone and self.chance.random() < 0.5 else None
        game_id = account.session.start(other.session.get("/v1/me").ok["name"] if other else "open", "house:easy")
        for sitter in filter(None, (account, other)):
            sitter.games.add(game_id)

    def resign(self, account):
        account.session.send(self.chance.choice(sorted(account.games, key=self.order)), {"type": "resign"})

    def order(self, game_id):
        return self.club.log(game_id, "at")[0].at

    def give_address(self, account):
        address = self.chance.choice([*self.mailboxes, *self.mailboxes, f"typo{self.seed}@exmaple.org"])
        assert account.session.patch("/v1/me", {"email": self.chance.choice([address, address.upper()])}).status in (
            200,
            429,
        )

    def remove_address(self, account):
        assert account.session.patch("/v1/me", {"email": None}).ok
        account.confirmed = None

    def type_a_code(self, account):
        """Mostly the newest, but any may be stale, a login code, or another account's."""
        self.read_mail()
        if self.codes:
            address, code = self.chance.choice([*self.codes[-1:] * 3, *self.codes[-3:]])
            answer = account.session.post("/v1/me/email/confirm", {"code": code})
            if answer.status == 200:
                self.seen.add("changed" if account.confirmed not in (None, address) else "confirmed")
                account.confirmed = address
            else:
                self.seen.add(answer.refusal[1])

    def move(self, account):
        self.give_address(account)
        self.type_a_code(account)

    def lose_session(self, account):
        """Someone with no confirmed address has been told that only this browser holds their games."""
        if account.confirmed:
            account.session = None

    def unsubscribe(self, account):
        if account.confirmed:
            with self.club.store.write() as tx:
                stop_address(tx, register_mailbox(tx, account.confirmed))

    def join(self, guest):
        if heirs := [it for it in self.accounts if it.confirmed and it is not guest]:
            heir = self.chance.choice(heirs)
            answer = guest.session.post("/v1/tokens", {"code": self.login_code(heir), "join": True})
            self.seen.add("joined" if answer.status == 201 else answer.refusal[1])
            if answer.status == 201:
                assert guest.session.get("/v1/me").status == 401
                heir.games |= guest.games
                self.accounts.remove(guest)

    def wait(self, account):
        self.club.clock.advance(minutes=self.chance.choice([5, 40]))

    def log_in(self, account):
        answer = self.club.stranger.post("/v1/tokens", {"code": self.login_code(account)}).ok
        assert answer["player"]["id"] == account.id
        account.session = Member(self.club, token=answer["token"])

    def step(self):
        account = self.chance.choice(self.accounts)
        if account.session is None:
            self.log_in(account)
        rare = [self.sign_up, self.play, self.resign, self.remove_address, self.unsubscribe, self.wait]
        common = [self.give_address, self.type_a_code, self.move, self.lose_session, self.join]
        self.chance.choice([self.sign_up, *rare, *common, *common])(account)

    def check(self):
        for account in self.accounts:
            if account.confirmed:
                self.log_in(account)
            assert {game["id"] for game in account.session.get("/v1/games?limit=100").ok["games"]} == account.games


@pytest.mark.slow
def test_no_order_of_steps_locks_me_out_or_loses_a_game(club):
    seen = set()
    for seed in range(6):
        club.clock.advance(days=1)
        person = Person(club, seed)
        for number in range(1, STEPS + 1):
            person.step()
            if number % 20 == 0:
                person.check()
        seen |= person.seen
    assert {audit.verify(club.store, game_id) for game_id in audit.game_ids(club.store)} == {None}
    assert seen >= {"confirmed", "changed", "wrong_code", "email_taken", "joined", "already_seated"}
