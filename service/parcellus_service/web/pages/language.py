"""Changing the language. Every page links here, since a form of its own would need a cookie."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...games.account_changes import change_player
from ...schemas.players import PlayerChanges
from ...wording.catalogues import code_for
from .. import forms, languages, session
from ..onward import onward_or_home

blueprint = Blueprint("language", __name__)


@blueprint.get("/language")
def language_page() -> str:
    """It is in the language that was asked for, since the visitor may read no other."""
    languages.read_in(code_for(request.args.get("to", "")) or languages.page_language())
    return render_template("language.html")


@blueprint.post("/language")
@forms.refused_on(language_page)
def change_language() -> Response:
    chosen = forms.read(PlayerChanges(only=["language"]))
    if player := session.visitor():
        change_player(session.store(), player.id, chosen)
    languages.keep_choice(chosen["language"], request.args.get("instead_of"))
    return forms.go_to(onward_or_home())
