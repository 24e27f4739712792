"""A real server, and three players who each read and write their own language."""

import re
from itertools import cycle

from tests.service.mail.inbound.friends import Typed, by_smtp
from tests.service.mail.speakers import in_charset, offers, speak
from tests.support.club import FIXED_DECK, Club
from tests.support.live import Server, eventually, free_port
from tests.support.mailbox import SmtpServer

LANGUAGES = {"ann@example.org": "en", "olga@example.org": "ru", "uwe@example.org": "de"}
RANKS = {
    "en": {"9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"},
    "ru": {"9": "девятка", "10": "десятка", "В": "валет", "Д": "дама", "К": "король", "Т": "туз"},
    "de": {"9": "Neun", "10": "Zehn", "B": "Bube", "D": "Dame", "K": "König", "A": "Ass"},
}
SUITS = {
    "en": {"♣": "{} of clubs", "♦": "{} of diamonds", "♥": "{} of hearts", "♠": "{} of spades"},
    "ru": {"♣": "{} треф", "♦": "{} бубен", "♥": "{} червей", "♠": "{} пик"},
    "de": {"♣": "Kreuz {}", "♦": "Karo {}", "♥": "Herz {}", "♠": "Pik {}"},
}
ENDS = {"en": "again", "ru": "реванш", "de": "revanche"}
# Words that no mail in that language does without.
TELLING = {"en": r"\b(?:the|you|your)\b", "ru": "[а-я]{3}", "de": r"\b(?:du|dich|dein\w*|der|und)\b"}


def in_own_way(offer, code, ways):
    """KOI8-R has no suit signs, so a card in letters has its suit's initial."""

    if offer[-1] not in "♣♦♥♠CDHS":
        return offer
    in_words = next(ways)

    def written(card):
        rank, suit = card[:-1], {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}.get(card[-1], card[-1])
        if in_words:
            return SUITS[code][suit].format(RANKS[code][rank])
        return rank + SUITS[code][suit][3] if code == "ru" else card

    return ", ".join(map(written, offer.split()))


def test_a_game_is_played_to_its_end_by_mail_in_three_languages(tmp_path):
    port, typed, ways = free_port(), {code: [] for code in RANKS}, {code: cycle([True, False]) for code in RANKS}
    listen = {"PARCELLUS_SMTP_LISTEN": f"127.0.0.1:{port}"}
    with SmtpServer() as post, Server(tmp_path / "data", **post.settings(), **listen) as server:
        trio = []
        for name, (address, code) in zip(("Ann", "Olga", "Uwe"), LANGUAGES.items(), strict=True):
            trio.append(Club(url=server.url).join(name, "human", address, confirmed=False))
            confirmation = eventually(lambda address=address: post.to(address))[0]
            assert speak(trio[-1], code).post("/v1/me/email/confirm", {"code": confirmation.code}).ok
        read, told_the_end = len(post.mails), set()
        game = trio[0].start("Olga", "Uwe", setup={"first_dealer": 0, "decks": [FIXED_DECK]}, rules={"target": 4})
        while told_the_end != set(LANGUAGES):
            mail = eventually(lambda read=read: post.mails[read:])[0]
            read, code = read + 1, LANGUAGES[mail.to]
            text = re.sub(r".*\blanguage [a-z]{2}\b.*|http\S+", "", f"{mail.subject}\n{mail.text}")
            assert [it for it in TELLING if re.search(TELLING[it], text, re.IGNORECASE)] == [code], text
            assert mail.message["Content-Language"] == code
            if offers(mail) == [ENDS[code]]:
                told_the_end.add(mail.to)
            elif mail.message["Auto-Submitted"] == "auto-replied":
                assert not offers(mail), f"{typed[code][-1]} was not played: {mail.text}"
            else:
                typed[code].append(words := in_own_way(offers(mail)[0], code, ways[code]))
                reply = Typed(mail, words)
                if code == "ru":
                    reply.raw = in_charset(mail, words, "koi8-r", "Ольга")
                by_smtp(port, reply)
        assert trio[0].game(game)["status"] == "finished"
        assert (typed["ru"][0], typed["de"][0]) == ("да", "ja")
        assert all(any(rank in words for words in typed[it] for rank in RANKS[it].values()) for it in RANKS), typed
        assert server.stop() == 0
        assert server.faults == []
