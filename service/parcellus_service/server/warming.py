"""Work that is done once, done before the first request. Some of it would hold up every move for half a second."""

from flask import Flask

from ..mail.languages import understood
from ..mail.reading.meaning.senses import load_words
from ..web.api_facts import api_facts
from ..web.pages.reference import parsed_spec
from ..web.pages.settings import zone_names
from ..wording.catalogues import code_for, language_codes, language_of
from ..wording.formats import exactly
from ..wording.language import speaking


def warm_up(app: Flask) -> None:
    for name in app.jinja_env.list_templates(["html"]):
        app.jinja_env.get_template(name)
    with app.app_context():
        parsed_spec(api_facts().openapi_yaml())
    zone_names()
    for code in language_codes():
        # Babel reads a locale's data when it is first needed.
        with speaking(language_of(code)):
            exactly(1)
        load_words(understood(code, ()))
    code_for("en")
