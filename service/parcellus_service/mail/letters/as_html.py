"""A letter as HTML. Styles are inline, as many mail programs drop style sheets; the sheet adds only dark colours."""

import re
from html import escape
from typing import assert_never
from urllib.parse import quote

from parcellus_engine.rules.cards import COLOUR, Card

from ..reading.marks import MARKER
from .bracketing import inert
from .letter import (
    SYMBOLS,
    Block,
    Callout,
    Choices,
    Code,
    Faces,
    Heading,
    Letter,
    Link,
    Paragraph,
    Points,
    Replies,
    Reply,
    Score,
    Scores,
)

_SANS = "-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
_SERIF = "Georgia,'Times New Roman',serif"
_MONO = "ui-monospace,Menlo,Consolas,monospace"
_FELT, _GOLD, _SOFT, _TINT = "#14543c", "#e9b949", "#5d6862", "#eef3ee"
_INK = {"red": "#bf1f2c", "black": "#1b201d"}
_TABLE = 'role="presentation" width="100%" cellpadding="0" cellspacing="0"'
_DARK = """@media (prefers-color-scheme:dark){
.page{background:#0e1311!important}.sheet{background:#19201c!important;color:#e6ebe7!important}
.soft{color:#a0ada5!important}.tint{background:#26312b!important}.head{color:#7fcfa6!important}
.call{background:#352e19!important}.red{color:#ff8d8d!important}}"""
_CARD_IN_TEXT = re.compile(r"\[(?:10|[9JQKA])(?:[♣♠]|(?P<red>[♦♥]))\]")


def as_html(letter: Letter) -> str:
    blocks = "\n".join(map(_block, letter.blocks))
    footer = "\n".join(f'<p style="margin:0 0 6px">{_words(line)}</p>' for line in letter.footer)
    marker = (
        f'<p class="soft" style="margin:0 0 8px;font-size:12px;text-align:center;color:{_SOFT}">{escape(MARKER)}</p>'
    )
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark"><title></title><style>{_DARK}</style></head>
<body class="page" style="margin:0;padding:0;background:#edeee8">
<div style="max-width:520px;margin:0 auto;padding:10px;font:16px/1.45 {_SANS};overflow-wrap:anywhere">
{marker if letter.asks_reply else ""}
<div style="background:{_FELT};color:#fff;padding:18px 18px 16px;border-radius:12px 12px 0 0">
<div style="font-size:12px;letter-spacing:3px;color:{_GOLD}">PARCELLUS</div>
<h1 style="margin:4px 0;font:26px/1.2 {_SERIF};color:#fff">{_words(letter.title)}</h1>
<div style="font-size:14px;color:#c5dfd1">{_words(letter.subtitle)}</div></div>
<div class="sheet" style="background:#fff;color:{_INK["black"]};padding:6px 18px 12px;border-radius:0 0 12px 12px">
{blocks}
</div>
<div class="soft" style="padding:14px 18px;font-size:13px;color:{_SOFT}">
{footer}
</div></div></body></html>
"""


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            style = f"margin:24px 0 8px;font-size:12px;letter-spacing:1.5px;text-transform:uppercase;color:{_FELT}"
            return f'<h2 class="head" style="{style}">{_words(text)}</h2>'
        case Paragraph(text):
            return f'<p style="margin:12px 0">{_words(text)}</p>'
        case Callout(text):
            style = f"margin:12px 0;padding:10px 12px;background:#fdf5dc;border-left:4px solid {_GOLD};font-weight:600"
            return f'<p class="call" style="{style};border-radius:4px">{_words(text)}</p>'
        case Points(items):
            lines = "\n".join(f'<li style="margin:3px 0">{_words(item)}</li>' for item in items)
            return f'<ul style="margin:8px 0;padding-left:20px;font-size:15px">{lines}</ul>'
        case Faces(cards, typed, marked):
            faces = "\n".join(_face(card, typed, card in marked) for card in cards)
            style = f"padding:10px 2px 6px;background:{_FELT};border-radius:10px;text-align:center"
            return f'<div style="{style}">{faces}</div>'
        case Scores(rows, target):
            return f"<table {_TABLE}>\n" + "\n".join(_score(row, target) for row in rows) + "</table>"
        case Choices(items):
            style = f"margin:3px 0 10px;padding:9px 10px;background:{_TINT};border-radius:6px;font:13px/1.4 {_MONO}"
            return "\n".join(
                f'<div class="soft" style="font-size:14px;color:{_SOFT}">{_words(item.label)}:</div>\n'
                f'<div class="tint" style="{style}">{escape(item.command)}</div>'
                for item in items
            )
        case Replies(items, address):
            return "\n".join(_reply_button(item, address) for item in items)
        case Link(label, url):
            style = f"display:block;padding:11px;background:{_GOLD};color:#241c05;border-radius:8px;font-weight:bold"
            link = f'<a href="{escape(url)}" style="{style};text-align:center;text-decoration:none">{_words(label)}</a>'
            return f'<p style="margin:12px 0">{link}</p>'
        case Code(code):
            style = f"margin:14px 0;padding:16px 6px;background:{_TINT};border-radius:8px;text-align:center"
            return f'<p class="tint" style="{style}">Code: <b style="font:bold 19px {_MONO}">{escape(code)}</b></p>'
    assert_never(block)


def _reply_button(reply: Reply, address: str) -> str:
    """Tapping it opens a reply with the words already typed."""
    token = address.rpartition("@")[0].rpartition("+")[2]
    link = f"mailto:{quote(address, safe='@')}?subject=Parcellus%20%5B{token}%5D&amp;body={quote(reply.typed)}%0D%0A"
    style = f"display:block;margin:6px 0;padding:11px 12px;background:{_TINT};border-radius:8px;text-decoration:none"
    typed = f'<b class="head" style="float:right;font:bold 16px/23px {_MONO};color:{_FELT}">({escape(reply.typed)})</b>'
    return f'<div><a class="tint" href="{link}" style="{style};color:inherit">{typed} {_words(reply.label)}</a></div>'


def _words(text: str) -> str:
    def coloured(card: re.Match[str]) -> str:
        red = f' class="red" style="color:{_INK["red"]}"' if card["red"] else ""
        return f"<b{red}>{card[0]}</b>"

    return _CARD_IN_TEXT.sub(coloured, escape(inert(text)))


def _face(card: Card, typed: bool, marked: bool) -> str:
    """The brackets are faint but never hidden: a program that turns this into text must keep them."""
    faint = "font-size:10px;font-weight:400;color:#b4b0a2"
    edge = _GOLD if marked else "#fffdf7"
    style = f"display:block;padding:1px 1px 2px;background:#fffdf7;border:2px solid {edge};border-radius:6px"
    rank = f'<span style="display:block;text-align:left;font:bold 18px/24px {_SANS};white-space:nowrap">'
    suit = '<span style="display:block;text-align:right;font-size:26px;line-height:30px;white-space:nowrap">'
    face = (
        f'<span style="{style};color:{_INK[COLOUR[card]]}{f";box-shadow:0 0 0 1px {_GOLD}" if marked else ""}">'
        f'{rank}<span style="{faint}">[</span>{card[:-1]}</span>'
        f'{suit}{SYMBOLS[card[-1]]}<span style="{faint}">]</span></span></span>'
    )
    if typed:
        look = f"color:{_GOLD};font-weight:bold" if marked else "color:#c5dfd1"
        face += f' <span style="display:block;font:12px/22px {_MONO};{look}">({card})</span>'
    return f'<span style="display:inline-block;width:44px;margin:0 1px 4px;vertical-align:top">{face}</span>'


def _score(row: Score, target: int) -> str:
    weight = "bold" if row.own else "normal"
    note = f' <span class="soft" style="font-size:13px;color:{_SOFT}">({_words(row.note)})</span>' if row.note else ""
    filled = f"width:{min(100, 100 * row.points // target)}%;height:5px;border-radius:3px;background:#2f9668"
    return (
        f'<tr><td style="padding:6px 0 3px"><span style="font-weight:{weight}">{_words(row.name)}</span>{note} </td>'
        f'<td align="right" style="padding-left:8px;white-space:nowrap;font-weight:bold">{row.points}</td></tr>\n'
        f'<tr><td colspan="2"><div class="tint" style="background:{_TINT};border-radius:3px">'
        f'<div style="{filled}"></div></div></td></tr>'
    )
