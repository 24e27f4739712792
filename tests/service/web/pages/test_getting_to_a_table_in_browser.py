"""Each way from an empty server to dealt cards: with and without scripts, on an open and on a private server."""

from dataclasses import dataclass
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.service.web.checks import check_large_text, check_page
from tests.support.live import Server, eventually
from tests.support.mailbox import SmtpServer

SIGNUP_CODE = "sesame"


class Phone:
    def __init__(self, world):
        self.world, self.page = world, world.open_page(java_script_enabled=world.scripts, reduced_motion="reduce")

    def open(self, url="/"):
        self.page.goto(self.world.site.url + url if url.startswith("/") else url)
        return self

    def type(self, **typed):
        for name, text in typed.items():
            self.page.fill(f"#{name}", text)
        return self

    def press(self, words):
        self.page.locator("main :is(button, a, summary)").filter(has_text=words).first.click()
        return self

    def choose(self, field, value):
        self.page.check(f'[name={field}][value="{value}"]')
        return self

    def sees(self, words, live=False):
        """Another's doing shows by itself only with a script."""
        if live and not self.world.scripts:
            self.page.reload()
        expect(self.page.locator("main")).to_contain_text(words, timeout=20_000)
        return self

    def passes_the_checks(self):
        if self.world.checks:
            self.page.wait_for_load_state()
            check_page(self.page)
            check_large_text(self.page)
        return self

    def arrives(self, name):
        return self.open().type(name=name, **({"signup_code": SIGNUP_CODE} if self.world.private else {}))

    def is_dealt(self):
        return self.sees("Choose three cards", live=True)

    @property
    def link(self):
        return self.page.input_value("#invite-url")


@dataclass
class World:
    site: Server
    smtp: SmtpServer
    open_page: object
    scripts: bool
    private: bool

    @property
    def checks(self):
        """How a page looks does not depend on the rest."""
        return self.scripts and not self.private

    def mail(self, address, subject):
        """The oldest that has not been read yet."""
        mail = eventually(lambda: [it for it in self.smtp.to(address) if subject in it.subject.lower()])[0]
        self.smtp.mails.remove(mail)
        return mail


@pytest.fixture(params=["scripts", "no scripts", "scripts, private", "no scripts, private"])
def world(request, tmp_path, open_page):
    private = "private" in request.param
    settings = {"PARCELLUS_SIGNUP_CODE": SIGNUP_CODE} if private else {}
    with SmtpServer() as smtp, Server(tmp_path / "data", **smtp.settings(), **settings) as site:
        yield World(site, smtp, open_page, request.param.startswith("scripts"), private)
        assert site.faults == []


def test_by_a_link_with_a_guest_who_stands_up_and_one_who_comes_late(world):
    ann, bo, cy, dee = (Phone(world) for _ in range(4))
    ann.arrives("Ann").press("Play with friends").sees("On your left").press("Start the game")
    link = ann.sees("Send this link to both friends").passes_the_checks().link
    if world.scripts:
        ann.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        ann.page.evaluate("() => { navigator.share = async (what) => { window.shared = what.url } }")
        ann.press("Share").press("Copy the link").sees("Copied")
        assert ann.page.evaluate("async () => [window.shared, await navigator.clipboard.readText()]") == [link, link]
    assert unquote(ann.page.get_attribute("#share", "href")).endswith(link)
    bo.open(link).sees("Ann invites you to play").type(name="ann").press("Take my seat").sees("Is that you?")
    bo.passes_the_checks().type(name="Bo O'Neil", email="bo@exmaple.org").press("Take my seat")
    if world.scripts:
        bo.sees("You have your seat").page.go_back()
        bo.sees("Waiting for players").page.go_forward()
    bo.sees("Look for a code").passes_the_checks().type(email="bo@example.org").press("Save").sees("bo@example.org")
    bo.type(code=world.mail("bo@example.org", "confirm").code).press("Confirm").sees("Waiting for players")
    ann.sees("Bo O'Neil", live=True)
    bo.press("Stand up").press("Yes, give up my seat").sees("You have given up your seat")

    bo.open(link).press("Take my seat as Bo").sees("Waiting for players")
    dee.open(link).type(name="Dee")
    cy.open(link).type(name="Cy").press("Take my seat").sees("Choose three cards")
    dee.press("Take my seat").sees("Every seat at this table has been taken")
    ann.is_dealt()
    bo.is_dealt()
    assert world.mail("bo@example.org", "your turn")


def test_by_address_with_a_typo_a_no_and_a_guest_who_had_played_the_house(world):
    ann, bo, hal, laptop = (Phone(world) for _ in range(4))
    world.smtp.refuse["hal@exmaple.org"] = "550 5.1.1 No such user"
    hal.arrives("Hal").press("Play the house").sees("Choose three cards")
    ann.arrives("Ann").press("Play with friends").choose("seat1", "friend").choose("seat2", "friend")
    ann.type(friend1="hal@exmaple.org", friend2="bo@example.org", email="ann@example.org").press("Start the game")
    ann.sees("Look for a code").type(code=world.mail("ann@example.org", "confirm").code).press("Send the invitations")
    assert world.mail("ann@example.org", "did not arrive")
    ann.sees("not delivered", live=True).press("Correct or change").sees("could not be delivered").passes_the_checks()
    ann.type(friend="hal@example.org").press("Give the seat").sees("hal@example.org")

    bo.open(world.mail("bo@example.org", "invites").link).press("Decline").press("Yes, decline").sees("not playing")
    hal.open(world.mail("hal@example.org", "invites").link).sees("I am not Hal").passes_the_checks()
    hal.press("Take my seat as Hal").sees("You have your seat")
    hal.type(code=world.mail("hal@example.org", "confirm").code).press("Confirm").sees("Waiting for")
    ann.sees("bo@example.org declined", live=True).press("Fill this seat").choose("opponent", "house:easy")
    ann.press("Give the seat").sees("Choose three cards")
    hal.is_dealt()

    ann.open("/settings").type(email="ann@exmaple.org").page.keyboard.press("Enter")
    ann.sees("is still the one that you log in with")
    laptop.open(hal.page.url).press("Log in").type(email="ann@example.org").press("Mail me a code")
    laptop.type(code=world.mail("ann@example.org", "log in").code).press("Log in").sees("Choose three cards")


def test_by_the_lobby_and_by_name_with_a_guest_who_joins_their_player_and_a_rematch(world):
    ann, hal, guest = (Phone(world) for _ in range(3))
    hal.arrives("Hal").press("Play the house").sees("Choose three cards").open("/address")
    hal.type(email="hal@example.org").press("Mail me a code").sees("Look for a code")
    hal.type(code=world.mail("hal@example.org", "confirm").code).press("Confirm").sees("Hello, Hal")
    ann.arrives("Ann").press("Play with friends").choose("seat1", "open").choose("seat2", "house:easy")
    ann.press("Start the game").sees("in the lobby")
    guest.arrives("Harold").press("Play the house").sees("Choose three cards").open("/lobby").press("Join")
    guest.sees("Choose three cards").press("Get your turns by mail").type(email="hal@example.org").press(
        "Mail me a code"
    )
    guest.sees("Look for a code").type(code=world.mail("hal@example.org", "confirm").code).press("Confirm")
    guest.sees("already has a player").type(code=world.mail("hal@example.org", "log in").code).press("Log in")
    guest.sees("This browser plays as Harold").passes_the_checks().press("Bring my games to Hal").sees("Choose three")
    hal.sees("Ann and", live=True).passes_the_checks()

    for phone in (ann.open(guest.page.url), guest):
        phone.press("Resign").press("Yes, resign for good").sees("You resigned")
    ann.sees("The game is off", live=True).press("Rematch").sees("Waiting for players")
    guest.sees("Ann asks for a rematch", live=True).passes_the_checks().press("Join the rematch").sees("Choose three")

    ann.is_dealt().open("/new").choose("seat1", "player:Hal").choose("seat2", "house:easy").press("Start the game")
    ann.sees("Waiting for players")
    hal.sees("You are invited", live=True).press("You are invited").press("Take my seat").sees("Choose three cards")
    assert hal.page.url == ann.is_dealt().page.url
