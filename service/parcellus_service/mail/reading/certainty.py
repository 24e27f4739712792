"""Step 3: the one thing that a reply certainly asks for, or else why it is unclear."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from parcellus_engine.rules.actions import Accept, Give, Pass, Play
from parcellus_engine.rules.prompt import GiveThree, PlayOrPass

from .commands import Away, Command, Doubt, Rename, SetLanguage, TypedMove, Unclear, Word, YesOrNo, is_for_club
from .language import Language, any_on, language, only
from .meaning.language_wish import language_wished
from .meaning.requests import bare_name, keyword_in
from .meaning.senses import Claim, Sense, as_yes_or_no, words_for
from .meaning.setting import COURTESIES, ENDS_CLAUSE, clauses_in
from .plain import excerpt, words_of
from .second_thoughts import objection
from .situation import Situation

_FEW_WORDS = 3
_NEVER_TALK = (Word("cancel"), Word("leave"), Word("sit_out"), Word("sit_out_next"))
_GRAVE = (Word("stop"), Word("resign"))


@dataclass(frozen=True, slots=True)
class Verdict:
    """With no `outcome` the reply is only talk or courtesy. `senses` are the lines as they were read for it."""

    outcome: Command | Unclear | None
    senses: Sequence[Sense]
    away: Away | None = None


def verdict_on(senses: Sequence[Sense], situation: Situation) -> Verdict:
    words = words_for(situation)
    body = [sense for sense in senses if not sense.line.signed]
    meant = [sense for sense in body if sense.request or sense.claims or sense.away or not is_courtesy(sense)]
    if len(meant) == 1 and (grave := _grave_request(meant[0], body)):
        return Verdict(grave, senses)
    move = _stated_move(senses, situation, alone=len(meant) == 1)
    if move is None and any(_may_start(sense, words) for sense in body):
        return Verdict(Word("start"), [])
    if leaving := _may_leave(body, words, beside_a_move=move is not None):
        return Verdict(leaving, senses)
    if move is None and (code := language_wished([it.line.text for it in body], may_address=situation.newcomer)):
        return Verdict(SetLanguage(code), [])
    asks = {request: sense for sense in body for request in _requests(sense, beside_a_move=move is not None)}
    if faulty := next((sense for sense in body if isinstance(sense.away, str)), None):
        return Verdict(Unclear("away_length", excerpt(faulty.line.text)), senses)
    aways = [request for request in asks if isinstance(request, Away)]
    if isinstance(move, TypedMove) and len(asks) == len(aways) <= 1:
        return Verdict(move, senses, *aways)
    if isinstance(move, Unclear):
        return Verdict(move, senses)
    if move or len(asks) > 1:
        return Verdict(_unclear("two_answers" if move else "two_requests", *meant), senses)
    if answered := _yes_or_no(senses, situation, meant):
        return answered
    if asks and not any(any(claim.answer.names) for sense in body for claim in sense.claims if _is_firm(claim)):
        request, sense = next(iter(asks.items()))
        # The club answers it, and could not tell what had become of talk for the table.
        if situation.in_season and isinstance(request, Word) and is_for_club(request.word) and len(meant) > 1:
            return Verdict(_unclear("may_request", *meant), senses)
        undone = any(any_on(later.tokens, "takes_back") for later in body[body.index(sense) + 1 :])
        return Verdict(_unclear("taken_back", *meant) if undone else request, senses)
    if for_us := [sense for sense in meant if is_for_us(sense, words)]:
        return Verdict(_unclear("may_request", *for_us), senses)
    if situation.asked_name and (name := _name(meant or senses[:1], situation)):
        return Verdict(name, [])
    return Verdict(_why_none(senses, meant, situation), senses)


def verdict_on_a_start(senses: Sequence[Sense], situation: Situation) -> Verdict:
    """The rest is too long to read, and may hold a move, or take one back.

    A yes or a no still counts, or someone whose every mail is that long could never answer our question.
    """
    verdict = verdict_on(senses, situation)
    match verdict.outcome:
        case TypedMove(Play() | Give() | Pass()) as move:
            return Verdict(Unclear("too_long", likely=move), senses)
        case Unclear("blank"):
            return Verdict(Unclear("too_long"), senses)
        case None if situation.asked:
            return Verdict(Unclear("too_long"), senses)
    return verdict


def is_courtesy(sense: Sense) -> bool:
    """Whether the line only greets or thanks."""
    tokens = sense.tokens
    if sense.said or not any_on(tokens, "greetings", "thanks"):
        return False
    # Whoever is greeted may be called anything.
    strange = [token for token in tokens if token.on("word") and not token.on(*COURTESIES, "and")]
    return not strange or (tokens[0].on("greetings") and len(strange) == 1 and strange[0].text.istitle())


def is_for_us(sense: Sense, words: Language) -> bool:
    """Whether the line has words for the server, which are never talk."""
    mutes = any(first.on("mute") and second.on("player") for first, second in pairwise(sense.tokens))
    return not sense.said and (mutes or any(words.has(kind, sense.line.text) for kind in ("for_us", "may_start")))


def _may_start(sense: Sense, words: Language) -> bool:
    """A loose reading does no harm, since `start` only asks."""
    wishes = (clause for clause in clauses_in(sense.tokens) if not any_on(clause, "negations"))
    return any(words.has("may_start", " ".join(token.text for token in clause)) for clause in wishes)


def _grave_request(sense: Sense, body: Sequence[Sense]) -> Command | None:
    """What is hard to undo must be the whole reply, and said in earnest."""
    if sense.request not in _GRAVE and not isinstance(sense.request, Rename):
        return None
    return None if any(token.key == "!" or token.on("emoji", "smiles") for token in sense.tokens) else sense.request


def _stated_move(senses: Sequence[Sense], situation: Situation, alone: bool) -> TypedMove | Unclear | None:
    stated = [
        (at, claim)
        for at, sense in enumerate(senses)
        for claim in sense.claims
        if claim.span
        and not sense.line.signed
        and (claim.answer.form != "wordlike" or (alone and _is_all(sense, claim)))
    ]
    stated = [(at, claim) for at, claim in stated if not claim.answer.foreign] or stated
    # Beside a card that is played, "take it" is a taunt.
    stated = [(at, claim) for at, claim in stated if claim.answer.move != "pass_does_not_take"] or stated
    if not stated:
        return None
    place, first = stated[0]
    move = first.answer.move
    if any(claim.answer.move != move for _, claim in stated):
        return _unclear("two_answers", *(senses[at] for at in dict.fromkeys(at for at, _ in stated)))
    if isinstance(move, str):
        return _unclear(move, senses[place])
    if against := objection(senses, place, first, move):
        doubt, sense = against
        return _unclear(doubt, *(line for line in senses if line is sense or line is senses[place]))
    return move


def _is_all(sense: Sense, claim: Claim) -> bool:
    assert claim.span
    return only(
        [*sense.tokens[: claim.span.start], *sense.tokens[claim.span.stop :]], "greetings", "player", "everyone"
    )


def _may_leave(body: Sequence[Sense], words: Language, beside_a_move: bool) -> Unclear | None:
    for sense in body:
        text = "" if sense.said else sense.line.text
        ends = [at for at, token in enumerate(sense.tokens) if token.on(*ENDS_CLAUSE)]
        clauses = (sense.tokens[a + 1 : b] for a, b in zip([-1, *ends], [*ends, len(sense.tokens)], strict=True))
        if words.has("may_stop", text) or any(keyword_in(clause, words) == Word("stop") for clause in clauses):
            return _unclear("may_stop", sense)
        if words.has("may_resign", text) or (not beside_a_move and words.has("despair", text)):
            return _unclear("may_resign", sense)
    return None


def _requests(sense: Sense, beside_a_move: bool) -> list[Command]:
    found: list[Command] = [sense.away] if isinstance(sense.away, Away) else []
    request = sense.request
    # Beside a move, "Help!" and "I'm back" are talk.
    chatty = isinstance(request, Word) and request not in _NEVER_TALK and beside_a_move and " " in sense.line.text
    if request and not isinstance(request, Rename) and not chatty and not (beside_a_move and "!" in sense.line.text):
        found.append(request)
    return found


def _yes_or_no(senses: Sequence[Sense], situation: Situation, meant: Sequence[Sense]) -> Verdict | None:
    """The answer to our question, or a plain one to an invitation that is no longer open."""
    if not (situation.question or (situation.asked is None and len(meant) == 1)):
        return None
    if any(sense.request or any(map(_is_firm, sense.claims)) for sense in meant):
        return None
    reread = as_yes_or_no(senses, situation, *(() if situation.question else ("invitation",)))
    move = _stated_move(reread, replace(situation, asked=None), alone=False)
    if situation.question:
        outcome = YesOrNo(move.action == Accept()) if isinstance(move, TypedMove) else move
        return Verdict(outcome, reread) if outcome else None
    plain = ("yes", "no", "accept", "decline", "subjects", *COURTESIES)
    body = [sense for sense in reread if not sense.line.signed]
    firm = any(claim.span and claim.answer.form == "word" for sense in body for claim in sense.claims)
    if isinstance(move, TypedMove) and firm and all(only(sense.tokens, *plain) or is_courtesy(sense) for sense in body):
        return Verdict(move, reread)
    return None


def _is_firm(claim: Claim) -> bool:
    return claim.answer.form in ("card", "rank", "pass")


def _name(lines: Sequence[Sense], situation: Situation) -> Rename | None:
    words = language(situation.languages, "yes_or_no", "invitation", "play")
    return bare_name(lines[0].line.text, words) if len(lines) == 1 else None


def _why_none(senses: Sequence[Sense], meant: Sequence[Sense], situation: Situation) -> Unclear | None:
    if signed := [sense for sense in senses if sense.line.signed and any(claim.span for claim in sense.claims)]:
        return replace(_unclear("signature", *signed), likely=_likely([*meant, *signed], situation))
    if not senses or (senses[0].line.signed and not any_on(senses[0].tokens, "thanks")):
        return Unclear("blank")
    meant = [sense for sense in meant if not sense.said]
    open_turn = situation.asked is not None
    naming = [
        sense
        for sense in meant
        if any((open_turn and not claim.answer.foreign) or claim.answer.form == "card" for claim in sense.claims)
    ]
    if naming:
        return replace(_unclear("not_stated", *naming), likely=_likely(naming, situation))
    if not meant or not (open_turn or situation.question):
        return None
    few = sum(len(words_of(sense.line.text)) for sense in meant) <= _FEW_WORDS
    if few and not any(any_on(sense.tokens, "player") for sense in meant):
        return _unclear("not_understood", *meant)
    words = words_for(situation)
    with_cards = isinstance(situation.asked, PlayOrPass | GiveThree)
    if tries := [sense for sense in meant if with_cards and words.has("attempts", sense.line.text)]:
        return _unclear("not_understood", *tries)
    return None


def _likely(senses: Sequence[Sense], situation: Situation) -> TypedMove | None:
    """The only move that was named, if it is legal and was not named in order to refuse it."""
    named = {claim.answer.move for sense in senses for claim in sense.claims if not claim.answer.foreign}
    move = named.pop() if len(named) == 1 else None
    refused = any(any_on(sense.tokens, "negations", "keeping", "takes_back") for sense in senses)
    if refused or not isinstance(move, TypedMove):
        return None
    match situation.asked, move.action:
        case PlayOrPass(fits=fits), Play(card):
            return move if card in fits else None
        case GiveThree(hand=hand), Give(cards):
            return move if set(cards) <= set(hand) else None
        case (GiveThree(), _) | (_, Play() | Give()):
            return None
    return move if isinstance(move.action, Pass | Accept) else None


def _unclear(doubt: Doubt, *senses: Sense) -> Unclear:
    return Unclear(doubt, excerpt(*(sense.line.text for sense in senses[:10])))
