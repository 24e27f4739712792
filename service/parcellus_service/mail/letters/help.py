"""The answers to `help` and `games`."""

from ...addresses import reply_address
from ...games.clocks.extensions import note_deadline_mailed
from ...games.seat_tokens import token_for
from ...games.store import listing
from ...games.views.game_view import GameView, game_view
from ...games.views.viewer import viewer_at
from ...players.player import Player
from ...storage.store import Transaction
from ...wording import _, ngettext, pgettext
from ...wording.cards import in_a_sentence
from ...wording.catalogues import name_in_a_sentence
from ...wording.formats import all_of, short_moment
from ...wording.guide import guide
from ...wording.language import spoken
from ...wording.seats import labelled_names
from .ends import rematch_purpose
from .languages import other_languages
from .letter import Block, Button, Buttons, Heading, Paragraph, Points
from .passages import how_to_talk
from .scene import Scene, game_name
from .stakes import limit_on_absences

MOST_GAMES = 20


def help_blocks(scene: Scene) -> list[Block]:
    own_words = _("Write as you would to a friend. If we cannot be sure what you mean, we ask.")
    blocks: list[Block] = [Heading(_("What you can reply")), Paragraph(" ".join([own_words, *how_to_talk(scene)]))]
    replies = _replies(scene) | (_season_replies() if scene.fixture else {})
    blocks.append(Points(tuple(_("Reply “{words}” {purpose}.", words=it, purpose=to) for it, to in replies.items())))
    blocks += map(Paragraph, other_languages())
    if scene.holdable is not None:
        blocks.append(Paragraph(limit_on_absences()))
    for section in guide(scene.game.rules):
        blocks += [Heading(section.title), *map(Paragraph, section.paragraphs)]
    return blocks


def list_of_games(tx: Transaction, player: Player, address: str) -> list[Block]:
    """Each has a token that cannot move, and whose answer goes only to the player."""
    player_id = player.id
    found = [
        *listing.tables_to_move_at(tx, player_id, MOST_GAMES + 1),
        *(
            table
            for it in ("playing", "waiting")
            for table in listing.tables_of(tx, player_id, it, MOST_GAMES + 1, None)[0]
        ),
    ]
    tables = list({table.id: table for table in found}.values())
    if not tables:
        return [Paragraph(_("You have no game under way."))]
    buttons = []
    for table in tables[:MOST_GAMES]:
        game = game_view(table, viewer_at(table, player_id))
        note_deadline_mailed(tx, table, game.own.seat)
        to = reply_address(tx.settings.mail_address, token_for(tx, table.id, game.own.seat, None, address))
        sentence = f"{game_name(game)}: {_state(game, player.time_zone)}"
        buttons.append(Button(sentence, pgettext("reply word", "status"), to, shows_address=True))
    how = _("To get a game's mail again, send the word “status” to its address.")
    more = ngettext("Only {n} game is listed.", "Only the first {n} games are listed.", MOST_GAMES)
    return [Buttons(tuple(buttons)), Paragraph(f"{how} {more}" if len(tables) > MOST_GAMES else how)]


def _state(game: GameView, time_zone: str | None) -> str:
    turn, mine = game.own.turn, game.seats[game.own.seat]
    if turn and game.deal is None:
        return pgettext("after a game's name", "you are invited.")
    if turn and turn.deadline:
        return pgettext("after a game's name", "your turn, until {time}.", time=short_moment(turn.deadline, time_zone))
    if turn:
        return pgettext("after a game's name", "your turn.")
    if mine.declined:
        return pgettext("after a game's name", "you declined.")
    if game.deal is None:
        return pgettext("after a game's name", "waiting for the seats to be taken.")
    if mine.resigned:
        return pgettext("after a game's name", "you resigned.")
    if mine.stand_in:
        return pgettext("after a game's name", "a stand-in has your seat.")
    names = labelled_names(game.names)
    return pgettext("after a game's name", "waiting for {names}.", names=all_of(names[seat] for seat in game.to_act))


def _season_replies() -> dict[str, str]:
    return {
        pgettext("reply word", "standings"): pgettext("Reply “…” …", "to see who leads the season"),
        pgettext("reply word", "sit out"): pgettext(
            "Reply “…” …", "to miss the season's remaining rounds, or else the next season"
        ),
        pgettext("reply word", "count me in"): pgettext("Reply “…” …", "to take that back"),
        pgettext("reply word", "leave club"): pgettext("Reply “…” …", "to end your membership"),
    }


def _replies(scene: Scene) -> dict[str, str]:
    king, language = in_a_sentence("KC"), name_in_a_sentence(spoken().locale.language)
    return {
        " ".join(map(in_a_sentence, ("9C", "10H", "JS"))): pgettext("Reply “…” …", "to give those three cards"),
        king: pgettext("Reply “…” …", "to play the king of clubs"),
        pgettext("reply word", "pass"): pgettext("Reply “…” …", "to play nothing this time"),
        pgettext("reply word", "{card} auto", card=king): pgettext(
            "Reply “…” …", "to play it, and let us finish the parcel for you"
        ),
        pgettext("reply word", "{card} then {later}", card=king, later=in_a_sentence("9C")): pgettext(
            "Reply “…” …", "to play it, and the second card later in this parcel if it fits"
        ),
        pgettext("reply word", "pass all"): pgettext("Reply “…” …", "to pass until this parcel is taken"),
        pgettext("reply word", "cancel"): pgettext("Reply “…” …", "to withdraw such an order"),
        pgettext("reply word", "say Well played"): pgettext("Reply “…” …", "to send those words to the others"),
        pgettext("reply word", "mute Jo"): pgettext(
            "Reply “…” …", "to get no more talk or invitations from that player"
        ),
        pgettext("reply word", "status"): pgettext("Reply “…” …", "to see this game"),
        pgettext("reply word", "games"): pgettext("Reply “…” …", "to list all your games"),
        pgettext("reply word", "away 2 weeks"): pgettext("Reply “…” …", "to hold your clocks"),
        pgettext("reply word", "back"): pgettext("Reply “…” …", "to end that, or to take your seat from the stand-in"),
        pgettext("reply word", "name Jo"): pgettext("Reply “…” …", "to change what you are called"),
        pgettext("reply word", "zone Europe/Oslo"): pgettext("Reply “…” …", "to see times in your own zone"),
        pgettext("reply word", "language {name}", name=language): pgettext(
            "Reply “…” …", "to get mail in that language, or name another"
        ),
        pgettext("reply word", "again"): rematch_purpose(scene),
        pgettext("reply word", "resign"): pgettext("Reply “…” …", "to leave this game for good"),
        pgettext("reply word", "stand"): pgettext("Reply “…” …", "to give up your seat before the deal"),
        pgettext("reply word", "bots"): pgettext("Reply “…” …", "to let house bots fill a table that you started"),
        pgettext("reply word", "stop"): pgettext("Reply “…” …", "to end all mail from us"),
        pgettext("reply word", "start"): pgettext("Reply “…” …", "to turn mail on again"),
    }
