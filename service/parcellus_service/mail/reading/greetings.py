"""What people put around a command: greetings, courtesies, sign-offs and second thoughts."""

import re

_HELLO = (
    r"(?:hi|hello|hey|hiya|howdy|dear|greetings|(?:good )?(?:morning|afternoon|evening)|hallo|moin|hola|olá|oi|bonjour"
    r"|salut|ciao|hej|hei|hoi|cześć|ahoj|привет|здравствуйте|こんにちは|你好)"
)
_THANKS = r"(?:(?:many )?thanks(?: a lot| again| all)?|thank you|thx|ty|ta|cheers|danke|merci|gracias|grazie|спасибо)"
_FAREWELL = (
    rf"(?:{_THANKS}|(?:(?:with |very )?(?:best|kind|kindest|warm|warmest) )?(?:regards|wishes)|(?:all the )?best|br"
    r"|(?:yours )?(?:sincerely|truly|faithfully)|yours|warmly|love|hugs|bye|take care|see you|talk soon|xx+|xoxo"
    r"|(?:(?:viele|liebe|beste|schöne) )?(?:grüße|grüsse|gruß|gruss)|mit freundlichen grüßen|[lv]g|mfg|mvh|ciao"
    r"|(?:bien )?cordialement|amicalement|saludos|un saludo|abraços?|(?:cordiali )?saluti|groet(?:en|jes)?"
    r"|met vriendelijke groet|hälsningar|hilsen|pozdrawiam|с уважением)"
)
_DEVICE = (
    r"(?:sent (?:from|via|with|using)|get outlook for|envoyé (?:de|depuis)|von meinem|gesendet (?:von|mit)"
    r"|enviado d(?:esde|o|e)|inviato da|verzonden (?:vanaf|met)|verstuurd vanaf|skickat från|sendt fra"
    r"|отправлено (?:с|из)) "
)
_SMILE = r"(?:[:;]-?\)|[🙂😊😀😃😄😁😉😎👍🙏🤞🎉☺][🏻-🏿]?)"

_GREETING = re.compile(rf"{_HELLO}(?:,? (?P<whom>[\w.'-]++(?: [\w.'-]++)?))? ?(?P<stop>[,.!:]*+) ?{_SMILE}?", re.I)
_SIGN_OFF = re.compile(rf"{_FAREWELL}(?:[,.!]*+ ?{_SMILE}?|,? [\w.]++[,.!]?)|[-–—~/]{{1,2}} ?[^\W\d][\w.]*+", re.I)
_SENT_FROM = re.compile(_DEVICE, re.I)
# Each ends or begins with a space, so a command word is always a word of its own, which `inert` relies on.
_BEFORE = re.compile(
    rf"{_HELLO}(?: [\w'-]++){{0,2}}(?:[,.!:]| [-–—]) |(?:ok|okay|please|well|sure|sorry)[,.!]? "
    r"|(?:i'll|i will|i) (?=(?:play|give|pass|accept|decline|resign)\b)",
    re.I,
)
_AFTER = re.compile(
    rf"(?:,| [-–—])? (?:(?:{_THANKS}|please|pls|good luck|i'd love to|count me in)[.!]*+|{_SMILE}++|{_DEVICE}my \w+)$",
    re.I,
)
_SECOND_THOUGHT = re.compile(
    r"(?:(?:no|oh|oops|sorry|hmm+)\W++)?"
    r"(?:(?:or|wait(?! \w)|(?:scratch|ignore|forget|cancel) that|never ?mind|just kidding|correction)\b"
    r"|(?P<if_it_names_a_move>actually|i meant?|make (?:that|it)|rather|otherwise|oops|sorry|wait|no(?=[,.!])"
    r"|(?-i:but|if|unless|not|no))\b)",
    re.I,
)
_RUNS_ON = re.compile(r"^(?:if|unless|should|shall)\b|(?:\b(?:to|not|never|or|i|should|might|the|a)|n't)$", re.I)
_NARROWEST_WRAP = 30


def greeted(line: str) -> str | None:
    """Whom a line greets, maybe nobody. None if it is more than a greeting."""
    found = _GREETING.fullmatch(line)
    if not found:
        return None
    return "" if found["stop"] == "," else found["whom"] or ""


def is_sign_off(line: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(line))


def names_the_device(line: str) -> bool:
    return bool(_SENT_FROM.match(line))


def without_courtesies(line: str) -> str:
    while found := _BEFORE.match(line):
        line = line[found.end() :]
    for _ in range(3):
        line = _AFTER.sub("", line)
    return line


def takes_back(line: str, names_a_move: bool) -> bool:
    found = _SECOND_THOUGHT.match(line)
    return bool(found and (names_a_move or not found["if_it_names_a_move"]))


def runs_on(above: str, line: str) -> bool:
    """Whether `line` may be only the end of a sentence that was wrapped, as in "I would never / resign"."""
    if not above or above[-1] in ".!?:" or re.search(rf"{_SMILE}$", above):
        return False
    return len(f"{above} {line.split()[0]}") > _NARROWEST_WRAP or bool(_RUNS_ON.search(above))
