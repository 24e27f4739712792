"""Each kind of block has a macro, and no field of one can add markup."""

from typing import get_args

import pytest

from parcellus_service.mail.letters import letter as parts
from parcellus_service.mail.letters.as_html import as_html
from parcellus_service.mail.parsing.html_text import reduced

MARKUP = '"><img src=x>'
BLOCKS = (
    parts.Heading(MARKUP),
    parts.Paragraph(MARKUP),
    parts.Callout(MARKUP),
    parts.Points((MARKUP, "one more")),
    parts.Talk((MARKUP,)),
    parts.Faces(MARKUP, ("KC", "10H"), marked=("KC",)),
    parts.Scores((parts.Score(MARKUP, 45, MARKUP, own=True), parts.Score("Jo", 3)), 30),
    parts.Ranking((MARKUP,), MARKUP, (parts.Row(1, MARKUP, (MARKUP,), own=True),)),
    parts.Commands((parts.Command(MARKUP, MARKUP),)),
    parts.Buttons((parts.Button(f"{MARKUP} “{MARKUP}”", MARKUP, f"games+{MARKUP}@example.org", shows_address=True),)),
    parts.Link(MARKUP, MARKUP),
    parts.Code(MARKUP),
)


def page_of(*blocks):
    return as_html(parts.Letter("Subject", "Title", "Subtitle", blocks, ("Footer",)))


def test_every_kind_of_block_is_tried_here():
    assert {type(block) for block in BLOCKS} == set(get_args(parts.Block))


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: type(block).__name__)
def test_a_block_is_drawn_with_its_fields_escaped(block):
    page = page_of(block)
    assert len(page) > len(page_of()) + 20
    assert "<img" not in page


def test_a_card_in_a_sentence_has_its_colour():
    page = page_of(parts.Paragraph("K♣ on 9♥"))
    assert '<b>K♣</b> on <b class="red"' in page
    assert "K♣ on 9♥" in reduced(page)
