"""Whether the rest of a reply takes back the answer that one line states, or names another."""

from collections.abc import Iterator, Sequence

from parcellus_engine.rules.actions import Action, Give, Play

from .commands import Doubt, TypedMove
from .language import Token, any_on, only
from .meaning.senses import Claim, Sense, is_starred
from .meaning.setting import ENDS_CLAUSE, ENDS_SENTENCE, setting_of

_SHORT = 6


def objection(senses: Sequence[Sense], place: int, claim: Claim, move: TypedMove) -> tuple[Doubt, Sense] | None:
    """`claim` is the first that states `move`, and is in the line at `place`."""
    own, correcting = _named_by(move.action), False
    # One or two cards that stay behind are no second gift.
    named = {card for sense in senses for other in sense.claims for cards in other.answer.names for card in cards}
    few_kept = isinstance(move.action, Give) and len(named - own) < len(own)
    for at, sense in enumerate(senses):
        start = claim.answer.end if at == place else 0
        if sense.line.signed:
            correcting = correcting or _corrects(sense)
            if not correcting:
                continue
        if any_on(sense.tokens, "undecided"):
            return "not_stated", sense
        if at >= place and _takes_back(sense, start, own, next_line=at == place + 1):
            return "taken_back", sense
        others = [other for other in sense.claims if other.answer.move != move]
        if any(_names_another(other, own, sense) for other in others if not (few_kept and _is_kept(other, own, sense))):
            return "two_answers", sense
        # A refusal ends the game for all, and "No, I have never played. How does it go?" is none.
        if "decline" in own and any_on(sense.tokens, "query") and any_on(sense.tokens, "asking"):
            return "not_stated", sense
    return None


def _named_by(action: Action) -> frozenset[str]:
    if isinstance(action, Give):
        return frozenset(action.cards)
    return frozenset({action.card if isinstance(action, Play) else action.type})


def _names_another(claim: Claim, own: frozenset[str], sense: Sense) -> bool:
    # The "OK" of "OK, no thanks" accepts nothing.
    if claim.answer.form == "weak_word" and sense.tokens[claim.answer.start].on("fillers"):
        return False
    return any(could_be and not could_be & own for could_be in claim.answer.names)


def _is_kept(claim: Claim, own: frozenset[str], sense: Sense) -> bool:
    around = setting_of(sense.tokens, claim.answer)
    unsure = any_on([*around.earlier, *around.prefix, *around.suffix], "negations", "hedges", "asking", "conditions")
    said_after = not around.prefix and any_on(around.suffix[:1], "keeping_last")
    kept = (any_on(around.prefix[-1:], "keeping") or said_after) and only(around.lead, "articles", "counts")
    return kept and not unsure and not any_on(around.later, "query") and not own & set().union(*claim.answer.names)


def _corrects(sense: Sense) -> bool:
    """Whether a line under the sign-off was typed as an afterthought, and is no part of a signature."""
    words = [token for token in sense.tokens if token.on("word")]
    if any_on(words, "postscripts") or any_on(words[:2], "takes_back", "objections") or is_starred(sense.line.text):
        return True
    if sense.claims and (any_on(words, "corrections", "takes_back") or any_on(words[:1], "fillers")):
        return True
    return any(
        claim.span and any_on(sense.tokens[claim.span.start :], "verbs", "last_verbs", "subjects")
        for claim in sense.claims
    )


def _takes_back(sense: Sense, start: int, own: frozenset[str], next_line: bool) -> bool:
    tokens, text = sense.tokens, sense.line.text
    if any(tokens[at].on("takes_back") and not _is_a_motive(tokens, at, own) for at in range(start, len(tokens))):
        return True
    if not start and is_starred(text) and len(tokens) < _SHORT:
        return not sense.line.signed or bool(sense.claims)
    agreeing = {claim.answer.start for claim in sense.claims if own in claim.answer.names and claim.span}
    if next_line and sense.line.follows and tokens and 0 not in agreeing and _begins_with_objection(tokens[0]):
        return True
    suits = {claim.answer.start for claim in sense.claims if claim.answer.form == "suit" and len(own) == 1}
    for part in _parts(tokens, start, ENDS_CLAUSE):
        clause = tokens[part.start : part.stop]
        # Further into another line, a lone "maybe" is about that line.
        aside = not start and part.start > _SHORT // 2 and only(clause, "hedges")
        if part.start not in agreeing and not aside and _is_retraction(clause, own):
            return True
        # "Sorry, spades"
        if part.stop - 1 in suits and only(clause[:-1], "fillers", "articles"):
            return True
    for number, part in enumerate(_parts(tokens, start, ENDS_SENTENCE)):
        sentence = tokens[part.start : part.stop]
        if ((start and number < 2) or (next_line and not number)) and _is_proviso(sentence):
            return True
        named = [claim for claim in sense.claims[: _SHORT * 2] if claim.answer.start in part and not claim.span]
        cards = [claim for claim in named if claim.answer.form in ("card", "rank", "suit", "wordlike")]
        wavers = any_on([t for t in sentence if t.on("word")][:1], "hesitations")
        if (cards and any_on(sentence, "corrections")) or (wavers and any_on(sentence, "hedges", "negations")):
            return True
        again = any(
            could_be & own for claim in named if claim.answer.form != "stuck" for could_be in claim.answer.names
        )
        if again and any_on(sentence, "negations", "keeping", "hedges", "conditions"):
            return True
    return False


def _is_a_motive(tokens: Sequence[Token], at: int, own: frozenset[str]) -> bool:
    """As in "Yes, a good excuse to ignore my marking"."""
    return "accept" in own and any_on(tokens[max(at - 1, 0) : at], "motives")


def _begins_with_objection(token: Token) -> bool:
    """Also in an idiom such as "no idea", which right under a move may be about it."""
    return token.on("objections", "uneasy")


def _is_retraction(clause: Sequence[Token], own: frozenset[str]) -> bool:
    """A clause that is no more than "no", "don't", "actually" or "maybe"."""
    kinds = ("corrections", "hedges") if "decline" in own else ("corrections", "hedges", "negations", "objections")
    # "No, I won't" and "I can't do it" agree with a pass or a refusal.
    frame = (
        ()
        if own & {"pass", "decline"} or not any_on(clause, "negations")
        else ("subjects", "verbs", "last_verbs", "pronouns")
    )
    return any_on(clause, *kinds) and only(clause, *kinds, *frame, "fillers", "polite", "but")


def _is_proviso(sentence: Sequence[Token]) -> bool:
    """As "Or is that silly?" and "If that fits." are, but not "If you are free, come over"."""
    words = [token for token in sentence if token.on("word") and not token.on("fillers", "but")]
    if not words or not (words[0].on("conditions") or (words[0].on("objections") and words[0].on("hedges"))):
        return any_on(words[:3], "conditions") and (any_on(words, "checks") or words[0].on("narrowing"))
    return words[0].on("hedges") or any_on(words, "checks") or len(words) <= _SHORT or not any_on(sentence, "pause")


def _parts(tokens: Sequence[Token], start: int, ends: tuple[str, ...]) -> Iterator[range]:
    for at in range(start, len(tokens) + 1):
        if at == len(tokens) or tokens[at].on(*ends):
            if at > start:
                yield range(start, at)
            start = at + 1
