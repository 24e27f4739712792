from gettext import NullTranslations

import pytest
from babel import Locale

from parcellus_service.wording.language import Language, speaking


@pytest.fixture
def database():
    return {}


@pytest.fixture
def render(club):
    return lambda source, **values: club.app.jinja_env.from_string(source).render(values)


@pytest.mark.parametrize(
    "call",
    [
        "_('<b>{name}</b>', name=text)",
        "pgettext('x', '<b>{name}</b>', name=text)",
        "ngettext('<b>{name}</b>', '', 1, name=text)",
        "_('<b>{name}</b>', name=all_of([text], as_it_is))",
        "_('<b>{name}</b>', name=one_of([text], as_it_is))",
    ],
)
def test_a_message_keeps_its_markup_and_a_value_stays_text(render, call):
    assert render(f"{{{{ {call} }}}}", text='<i>"{n}&', as_it_is=str) == "<b>&lt;i&gt;&#34;{n}&amp;</b>"


def test_a_translation_with_quotation_marks_stays_inside_its_attribute(render):
    class Quoting(NullTranslations):
        def gettext(self, message):
            return f'"{message}"'

    with speaking(Language(Locale("de"), Quoting())):
        assert render("{{ _('<a href=\"x\">y</a>') }}") == '&#34;<a href="x">y</a>&#34;'
