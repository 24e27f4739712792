"""All that a club's letter may draw on, and the frame and passages that those letters share."""

from dataclasses import dataclass

from sqlalchemy import select

from ...addresses import reply_address
from ...clubs.answering import Standing
from ...clubs.tokens import ClubQuestion, club_token_for, invitation_url
from ...links import without_links
from ...notices.claims import Notice
from ...players.player import Player, get_player
from ...seasons.own_part import part_in, season_with_rounds_for
from ...storage.models import ClubMemberRow
from ...storage.store import Transaction
from ...wording import _, pgettext
from ...wording.formats import short_moment
from ...wording.seats import player_name
from .languages import with_other_languages
from .letter import Block, Buttons, Letter, Link, Paragraph
from .passages import button, sent_by


@dataclass(frozen=True, slots=True)
class ClubScene:
    tx: Transaction
    notice: Notice
    club_id: str
    standing: Standing
    token: str
    # None when a reply would not be read, so that the letter does not ask for one.
    reply_to: str | None

    @property
    def player(self) -> Player | None:
        return self.standing.player

    @property
    def member(self) -> Player:
        """`player`, where there has to be one."""
        if self.standing.player is None:
            raise ValueError("this letter is to a newcomer")
        return self.standing.player

    @property
    def is_member(self) -> bool:
        return self.standing.state == "member"

    @property
    def organises(self) -> bool:
        club = self.standing.club
        return club is not None and self.player is not None and club.organiser_id == self.player.id

    @property
    def name(self) -> str:
        """Someone who has not joined is shown no links. It is empty if that leaves nothing, or the club has ended."""
        name = self.standing.club.name if self.standing.club else ""
        return name if self.is_member else without_links(name)

    @property
    def organiser(self) -> str:
        club = self.standing.club
        return player_name(get_player(self.tx, club.organiser_id).name) if club else ""


def club_scene_for(
    tx: Transaction, notice: Notice, club_id: str, standing: Standing, question: ClubQuestion | None = None
) -> ClubScene:
    """A reply to its letter can answer `question`."""
    token = club_token_for(tx, notice.id, club_id, notice.address, question)
    reply_to = reply_address(tx.settings.mail_address, token) if tx.settings.takes_replies else None
    return ClubScene(tx, notice, club_id, standing, token, reply_to)


def framed(scene: ClubScene, subject: str, title: str, *blocks: Block) -> Letter:
    club = _("The club “{name}”", name=scene.name) if scene.name else _("A Parcellus club")
    if scene.name:
        subject = _("{subject} · “{club}”", subject=subject, club=scene.name)
    else:
        subject = _("{subject} · Parcellus", subject=subject)
    if scene.reply_to and scene.player is None and scene.standing.state in ("open", "declined"):
        blocks = with_other_languages(blocks)
    return Letter(subject, title, club, blocks, _footer(scene), scene.token, asks_reply=bool(scene.reply_to))


def member_options(scene: ClubScene) -> list[Block]:
    """What a member can do about seasons and the club, by reply if that works, and on its page."""
    if not scene.reply_to:
        return [Paragraph(_("On the club's page you can sit a season out, or leave the club.")), club_page(scene)]
    offered = [
        *sitting_out_options(scene),
        (pgettext("Reply “…” …", "to see the table of the latest season"), pgettext("reply word", "standings")),
    ]
    if not scene.organises:
        offered.append((pgettext("Reply “…” …", "to end your membership"), pgettext("reply word", "leave club")))
    return [Buttons(tuple(button(purpose, typed, scene.reply_to) for purpose, typed in offered)), club_page(scene)]


def sitting_out_options(scene: ClubScene) -> list[tuple[str, str]]:
    """An organiser chooses the next season's players, and so need not sit it out."""
    option = sitting_out_option(scene)
    return [] if scene.organises and option[1] == pgettext("reply word", "sit out next season") else [option]


def sitting_out_option(scene: ClubScene) -> tuple[str, str]:
    """A purpose and the words for it: to sit out, or to take that back. The next season has words of its own."""
    tx, player_id = scene.tx, scene.member.id
    if season := season_with_rounds_for(tx, scene.club_id, player_id):
        if part_in(tx, season, player_id) == "sits_out":
            return pgettext("Reply “…” …", "to play this season's remaining rounds after all"), pgettext(
                "reply word", "count me in"
            )
        return pgettext("Reply “…” …", "to miss this season's remaining rounds"), pgettext("reply word", "sit out")
    if tx.execute(select(ClubMemberRow.sits_out).filter_by(club_id=scene.club_id, player_id=player_id)).scalar():
        return pgettext("Reply “…” …", "to play in the next season after all"), pgettext(
            "reply word", "count me in for next season"
        )
    return pgettext("Reply “…” …", "to miss the next season"), pgettext("reply word", "sit out next season")


def club_page(scene: ClubScene) -> Block:
    label = _("See the club, once you have logged in with this address")
    return Link(label, f"{scene.tx.settings.public_url}/clubs/{scene.club_id}")


def what_parcellus_is() -> Block:
    return Paragraph(
        _(
            "Parcellus is a card game for three, played a move at a time over days. We write when it is your turn, "
            "and that mail shows what you can do. There is nothing to install."
        )
    )


def invited_options(scene: ClubScene) -> list[Block]:
    """What joining means, and how to answer an invitation that stands."""
    consent = _(
        "By joining you agree to be seated in the games of the club's seasons, which may be rated. The members see "
        "your name, and ratings are public. You can sit a season out, or leave the club."
    )
    if scene.standing.state == "declined":
        consent = _(
            "Should you join after all, you would be seated in the games of the club's seasons, which may be rated. "
            "The members would see your name, and ratings are public."
        )
    blocks: list[Block] = [Paragraph(consent)]
    if scene.reply_to:
        yes = button(pgettext("Reply “…” …", "to become a member"), pgettext("reply word", "yes"), scene.reply_to)
        no = button(
            pgettext("Reply “…” …", "to turn the invitation down"), pgettext("reply word", "no"), scene.reply_to
        )
        blocks.append(Buttons((yes, no) if scene.standing.state == "open" else (yes,)))
    url = invitation_url(scene.tx, scene.notice.id, scene.club_id, scene.notice.address)
    blocks.append(Link(_("Answer the invitation on the web"), url))
    if invitation := scene.standing.invitation:
        until = short_moment(invitation.expires_at, scene.player.time_zone if scene.player else None)
        blocks.append(Paragraph(_("The invitation lasts until {time}.", time=until)))
    return blocks


def _footer(scene: ClubScene) -> tuple[str, ...]:
    url, lines = scene.tx.settings.public_url, []
    if scene.standing.state in ("open", "declined") or (scene.is_member and scene.reply_to):
        lines.append(_("Keep this mail to yourself: whoever has it can act for you in this club."))
    if scene.reply_to:
        lines.append(_("Reply “help” for all that you can do, or “stop” to end all mail."))
    if scene.player is None:
        return (*lines, sent_by(url))
    return (*lines, _("You are {name} on the Parcellus server at {url}", name=player_name(scene.player.name), url=url))
