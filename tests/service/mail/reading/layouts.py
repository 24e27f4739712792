"""The public replies as layouts: TYPED stands where the reply was typed, and a line with QUOTED where the quote was."""

import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from html import escape

from tests.service.mail.reading.replies import HTML, raw
from tests.support.needs import public_mail

TYPED, QUOTED = "\0typed\0", "\0quoted\0"
_PROGRAMS_OWN = re.compile(r"On .*\d|\*?From:|\s*[-_]{2}|>|Sent from")


@dataclass(frozen=True)
class Layout:
    name: str
    form: str
    is_html: bool = False

    def message(self, typed, quoted_text, quoted_html=None):
        form = self.form.replace(TYPED, typed)
        if f"&gt; {QUOTED}" in form:
            return raw(form.replace(QUOTED, escape(quoted_text).replace("\n", "<br>&gt; ")), HTML)
        if self.is_html:
            return raw(form.replace(QUOTED, quoted_html or escape(quoted_text).replace("\n", "<br>")), HTML)
        return raw(re.sub(f"(?m)^(.*){QUOTED}", lambda at: re.sub("(?m)^", at[1], quoted_text.rstrip()), form))


def layouts():
    return [*_discourse(), *_github(), *_talon()]


def _discourse():
    for path in public_mail("discourse/emails/*"):
        lines = path.read_text(encoding="utf-8").splitlines()
        kept = (path.parents[1] / "trimmed" / path.name).read_text(encoding="utf-8").splitlines()
        kept = {line.strip() for line in kept if line.strip() and not re.match(r">|On .*wrote:|.*Forwarded mess", line)}
        yield _plain(path.name, lines, [at for at, line in enumerate(lines) if line.strip() in kept])


def _github():
    for path in public_mail("github/emails/*"):
        lines = path.read_text(encoding="utf-8").splitlines()
        end = next((at for at, line in enumerate(lines) if _PROGRAMS_OWN.match(line)), len(lines))
        below = [at for at, line in enumerate(lines) if line and not _PROGRAMS_OWN.match(line)]
        yield _plain(path.name, lines, list(range(end)) or below)


def _talon():
    for path in public_mail("talon/eml/*"):
        message = message_from_bytes(path.read_bytes(), policy=policy.default)
        lines = message.get_body(["plain"]).get_content().splitlines()
        yield _plain(path.name, lines, [[line.strip() for line in lines].index("Hello")])
        if rich := message.get_body(["html"]):
            form = re.sub(r"\bHi\b", QUOTED, re.sub("Hello|Allo[^<]*", TYPED, rich.get_content(), count=1), count=1)
            yield Layout(f"{path.name} as HTML", form, is_html=True)
    for path in public_mail("talon/html/*"):
        form = re.sub(r"Hi\.\s+I\s+am\s+fine\.", TYPED, path.read_text(encoding="utf-8"))
        yield Layout(path.name, re.sub(r"Hello!\s+How\s+are\s+you\?", QUOTED, form), is_html=True)


def _plain(name, lines, typed):
    if typed:
        lines = [TYPED if at == typed[0] else line for at, line in enumerate(lines) if at not in typed[1:]]
    else:
        lines = [TYPED, "", *lines]
    marked = [at for at, line in enumerate(lines) if re.match(r"[>|](?! wrote:|:)", line)]
    if marked:
        lines.insert(marked[-1] + 1, f"{lines[marked[-1]][0]} {QUOTED}")
    else:
        lines += ["", QUOTED]
    return Layout(name, "\n".join(lines))
