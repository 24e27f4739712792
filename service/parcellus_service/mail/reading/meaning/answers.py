"""The answers to the turn that a line names. Whether it also states them is for `stating` to say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from parcellus_client import moves
from parcellus_client.cards import CardError
from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play
from parcellus_engine.rules.cards import DECK, Cards
from parcellus_engine.rules.prompt import GiveThree, PlayOrPass, Prompt

from ..commands import Doubt, TypedMove
from ..language import Token, any_on, only
from .cards import UNKNOWN, Term

# How much it takes for the words to state their answer: see `stating`.
Form = Literal["card", "wordlike", "rank", "suit", "pass", "skip", "stuck", "word", "weak_word"]

GIFT = 3
_PAIR = 2
_LONGEST_GAP = 4
_YES_OR_NO: dict[str, tuple[Form, Accept | Decline]] = {
    "accept": ("word", Accept()),
    "decline": ("word", Decline()),
    "weak_accept": ("weak_word", Accept()),
    "weak_decline": ("weak_word", Decline()),
}
_PLAIN_YES_OR_NO = {
    plain: _YES_OR_NO[kind] for plain, kind in zip(("yes", "no", "weak_yes", "weak_no"), _YES_OR_NO, strict=True)
}


@dataclass(frozen=True, slots=True)
class Answer:
    """It is in the tokens from `start` up to `end`. `move` is what it would do, or why that is not known."""

    start: int
    end: int
    form: Form
    move: TypedMove | Doubt
    names: tuple[frozenset[str], ...]
    """For each thing named, the legal cards or types of action that it could be."""
    foreign: bool = False
    """Whether it answers another kind of turn, and so counts only if nothing else is stated."""


def moves_in(tokens: Sequence[Token], terms: Sequence[Term], asked: Prompt | None) -> Iterator[Answer]:
    terms = [term for at, term in enumerate(terms) if not term.wordlike or _is_card(tokens, terms, at)]
    starts = {term.start: at for at, term in reversed(list(enumerate(terms)))}
    at = 0
    while at < len(tokens):
        answer: Answer | None
        if at in starts:
            answer = _cards(tokens, _listed(tokens, terms, starts[at], asked), asked)
        else:
            answer = _passing(tokens, at, asked, before_cards=bool(terms) and terms[-1].start > at)
        if answer:
            answer = _with_order(answer, tokens, terms, starts)
            yield answer
        at = answer.end if answer else at + 1


def yes_or_no_in(tokens: Sequence[Token], *, plain: bool) -> Iterator[Answer]:
    """`plain` is whether "yes" and "no" count, beside the words that only an invitation takes."""
    for at, token in enumerate(tokens):
        for kind, (form, action) in (_YES_OR_NO | (_PLAIN_YES_OR_NO if plain else {})).items():
            if token.on(kind):
                yield Answer(at, at + 1, form, TypedMove(action), (frozenset({action.type}),))
                break


def _is_card(tokens: Sequence[Token], terms: Sequence[Term], at: int) -> bool:
    """Whether "as" or "ah" stands where a card would: in a list of them, or with nothing after it."""
    term = terms[at]
    if any(_adjoin(tokens, term, other) for other in terms[at + 1 : at + 2]):
        pairs = (terms[max(at - 1, 0) : at + 1], terms[at + 1 : at + 3])
        return any(_adjoin(tokens, pair[0], pair[1]) for pair in pairs if pair[1:])
    rest = tokens[term.end : term.end + _LONGEST_GAP]
    if at and _adjoin(tokens, terms[at - 1], term):
        closes = not any_on(rest[:1], "word") or (at > 1 and only(rest, "fillers", "everyone", "player", "farewells"))
        return closes or any_on(rest[:1], "polite", "thanks", "then", "trails")
    following = [token for token in rest if token.on("word")][:1]
    return not following or any_on(following, "polite", "then", "auto")


def _adjoin(tokens: Sequence[Token], left: Term, right: Term, stops: bool = False) -> bool:
    gap = tokens[left.end : min(right.start, left.end + _LONGEST_GAP + 1)]
    signs = ",;/-." if stops else ",;/-" if right.rank else ",;/-("
    return len(gap) <= _LONGEST_GAP and all(
        token.key in signs + "|•·~\\–—"
        or token.on("and", "articles", "counts", "wordlike")
        or (token.on("of") and not right.rank)
        for token in gap
    )


def _listed(tokens: Sequence[Token], terms: Sequence[Term], first: int, asked: Prompt | None) -> list[Term]:
    run = [terms[first]]
    for at in range(first + 1, len(terms)):
        term = terms[at]
        giving = isinstance(asked, GiveThree)
        stops = giving and len(run) < GIFT and bool(term.card and run[-1].card)
        if not _adjoin(tokens, run[-1], term, stops) or not (giving or (term.rank and run[-1].rank)):
            break
        if not term.rank and run[0].rank and not any(earlier.suit for earlier in run):
            # "Jack, queen, king, all diamonds"
            return [*run[:-1], replace(run[-1], suit=term.suit, end=term.end, lends=-1)]
        # "JD QD KD, the king is a present" and "my diamonds, JD QD KD" say more about the same three.
        if any_on(tokens[run[-1].end : term.start], "pause") and (len(run) == GIFT or (term.card and not run[0].rank)):
            break
        run.append(term)
    return run


def _cards(tokens: Sequence[Token], run: list[Term], asked: Prompt | None) -> Answer:
    start, end = run[0].start, run[-1].end
    if len(run) == GIFT + 1 and run[0].wordlike:
        run = run[1:]
    run = _with_shared_suits(run)
    legal = asked.fits if isinstance(asked, PlayOrPass) else asked.hand if isinstance(asked, GiveThree) else ()
    names = tuple(frozenset(term.among(legal)) for term in run if term.rank)
    form: Form = "card" if len(run) > 1 or run[0].card else "rank" if run[0].rank else "suit"
    if len(run) == 1 and run[0].wordlike:
        form = "wordlike"
    led = any_on(tokens[max(start - 1, 0) : start], "articles", "counts", "verbs")
    if form == "suit" and isinstance(asked, GiveThree) and (led or any_on(tokens[end : end + 1], "last_verbs")):
        form = "rank"
    foreign = not isinstance(asked, PlayOrPass | GiveThree)
    if foreign and not all(term.card for term in run):
        form = "suit"
    if isinstance(asked, PlayOrPass) and len(run) == 1 and run[0].among((asked.top,)) and not run[0].among(legal):
        foreign = True  # A remark on the top card.
    verb = moves.split_move(" ".join(token.key for token in tokens[max(start - 1, 0) : start])).verb
    miscounted = any(term.plural and _is_miscounted(tokens, term, len(term.among(legal))) for term in run)
    return Answer(
        start, end, form, "several_cards" if miscounted else _move_of(run, legal, asked, verb), names, foreign
    )


def _is_miscounted(tokens: Sequence[Token], term: Term, held: int) -> bool:
    """Neither "a diamond" nor "two diamonds" may give three."""
    near = tokens[max(term.start - _LONGEST_GAP, 0) : term.start]
    before = [token for token in near if token.on("counts") or not token.on("articles", "of")]
    counting = [*before[-1:], tokens[term.start]]
    if any_on(counting, "twos"):
        return held not in (0, _PAIR)
    if any_on(counting, "threes"):
        return held not in (0, GIFT)
    return held > 1 and any_on(counting, "ones") and not any(it.on("counts") and not it.on("ones") for it in counting)


def _with_shared_suits(run: list[Term]) -> list[Term]:
    for direction in (-1, 1):
        suit, shared = "", []
        for term in run[::direction]:
            if term.suit:
                suit = term.suit if term.lends == direction else ""
            shared.append(term if term.suit or term.colour or term.plural else replace(term, suit=suit))
        run = shared[::direction]
    return run


def _move_of(run: list[Term], legal: Cards, asked: Prompt | None, verb: str | None) -> TypedMove | Doubt:
    cards: list[str] = []
    for term in run:
        meant = (term.card,) if term.card else term.among(legal)
        if UNKNOWN in term.rank:
            return "not_understood"
        if not meant:
            return "no_card_fits"
        if len(meant) > 1 and not (term.plural and isinstance(asked, GiveThree)):
            return "several_cards"
        cards += meant
    giving = isinstance(asked, GiveThree)
    if isinstance(asked, PlayOrPass) and len(set(cards)) == 1:
        del cards[1:]
    if len(set(cards)) == len(cards) == GIFT and (giving or verb != "play"):
        return TypedMove(Give(tuple(cards)))
    if len(cards) == 1 and ((not giving and (verb != "give" or bool(asked))) or (verb == "play" and run[0].card)):
        return TypedMove(Play(cards[0]))
    return "card_count"


def _passing(tokens: Sequence[Token], at: int, asked: Prompt | None, before_cards: bool) -> Answer | None:
    token = tokens[at]
    playing = isinstance(asked, PlayOrPass)
    if not token.on("pass", "skip", "stuck", "take") or (isinstance(asked, GiveThree) and before_cards):
        return None
    if at and token.on("player") and tokens[at - 1].on("greetings", "openers") and not tokens[at - 1].on("fillers"):
        return None
    form: Form = "pass" if token.on("pass") else "stuck" if token.on("stuck") else "skip"
    if token.on("take") and isinstance(asked, PlayOrPass) and not asked.pass_takes:
        return Answer(at, at + 1, form, "pass_does_not_take", ())
    names = (frozenset({"pass"}),) if playing else ()
    return Answer(at, at + 1, form, TypedMove(Pass()), names, foreign=not playing)


def _with_order(answer: Answer, tokens: Sequence[Token], terms: Sequence[Term], starts: dict[int, int]) -> Answer:
    """The words of an order are put into the form that the command reads, and judged by its reader."""
    said: list[str] = []
    at = end = answer.end
    while at < len(tokens):
        token, step = tokens[at], ""
        if at in starts and said:
            term = terms[starts[at]]
            step, at = term.card or UNKNOWN, term.end - 1
        elif token.on("then", "auto"):
            step = "then" if token.on("then") else "auto"
        elif token.on("all") and (said or answer.form == "pass"):
            step = "all"
        elif token.on("pass", "skip") and said:
            step = "pass"
        elif not (token.key in ",.:-(" or token.on("and") or (said and token.on("subjects", "articles", "verbs"))):
            break
        at += 1
        if step:
            said.append(step)
            end = at
    if set(said) <= {"then"}:
        return answer
    return replace(answer, end=end, move=_ordered(answer.move, said), form=_firm(answer.form))


def _firm(form: Form) -> Form:
    return "card" if form in ("rank", "wordlike") else form


def _ordered(move: TypedMove | Doubt, said: list[str]) -> TypedMove | Doubt:
    if not isinstance(move, TypedMove):
        return move
    if not isinstance(move.action, Play | Pass):
        return "bad_order"
    if said in (["auto"], ["then", "auto"]):
        return replace(move, auto=True)
    try:
        order = moves.read_move(" ".join([DECK[0] if isinstance(move.action, Play) else "pass", *said])).then
    except (CardError, moves.MoveError):
        return "bad_order"
    return "bad_order" if "auto" in said else replace(move, then=order)
