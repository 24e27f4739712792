"""Someone at the forms of the app in this process, who keeps cookies and sends what a browser would."""

from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlsplit

from tests.support.club import Member


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.found.append((attrs.get("action"), {}))
        elif tag == "input" and (attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs):
            self.found[-1][1][attrs["name"]] = attrs.get("value", "on")


class Guest:
    def __init__(self, club, member=None):
        self.club, self.client = club, club.app.test_client()
        if member:
            self.client.set_cookie("parcellus", member.token)

    @property
    def api(self):
        return Member(self.club, token=self.client.get_cookie("parcellus").value)

    @property
    def me(self):
        return self.api.get("/v1/me").ok

    @property
    def games(self):
        return self.api.get("/v1/games").ok["games"]

    def read(self, path):
        return unescape(self.client.get(path, follow_redirects=True).text)

    def forms(self, path):
        """Each form on a page, as its action and what it would send."""
        return _Forms(self.client.get(path).text).found

    def form(self, path, which=None):
        return next(form for form in self.forms(path) if which in (None, form[1].get("do")))

    def post(self, form, **typed):
        """A value of None unticks a box."""
        action, fields = form
        return self.client.post(action, data={k: v for k, v in {**fields, **typed}.items() if v is not None})

    def send(self, path, which=None, **typed):
        return self.post(self.form(path, which), **typed)


def led_to(answer):
    assert answer.status_code == 303, answer.text
    return urlsplit(answer.location).path


def reason(answer, field):
    """Why a form was refused, as it is shown beside a field."""
    assert 400 <= answer.status_code < 500
    before, found, rest = answer.text.partition(f'id="{field}-reason" role="alert">')
    assert found, before
    return unescape(rest.partition("</p>")[0])


def kept(answer):
    return {name: value for _, fields in _Forms(answer.text).found for name, value in fields.items()}
