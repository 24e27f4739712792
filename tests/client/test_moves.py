"""A move means the same by mail, on the command line and at the prompt."""

import time
from contextlib import suppress
from dataclasses import replace

import pytest
from click.testing import CliRunner

from parcellus_client import Action, Turn, moves
from parcellus_client.__main__ import parcellus
from parcellus_client.cards import CardError
from parcellus_client.cli.typed_moves import read_at_prompt
from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play
from parcellus_service.mail.reading.commands import TypedMove
from tests.service.mail.reading.replies import nothing, text

GIFT = ("9C", "10H", "JS")
SPELLINGS = {
    Action(type="play", card="KC"): "KC|play KC|play the king of clubs|Play: KC|KC.|ｐｌａｙ ＫＣ",
    Action(type="play", card="KC", then=("9C",)): "KC then 9C|KC then 9C 9C|KC then 9C then 9C|KC then 9C pass"
    "|KC then 9C, pass all|KC, and then play 9C|KC then: 9C.|KC then 9C then",
    Action(type="play", card="KC", then=("9C", "10C")): "KC then 9C 10C|KC then 9C 10C 9C|KC then 9C. then 10C"
    "|KC then 9C then and 10C|play KC then 9C then 10C then pass",
    Action(type="play", card="KC", then=()): "KC then pass|KC then pass.|KC then all|KC then pass then pass",
    Action(type="pass"): "pass|Pass.",
    Action(type="pass", then=()): "pass all|pass, all|pass all!|pass then pass|pass all then pass",
    Action(type="pass", then=("9C",)): "pass then 9C|pass, then 9C|pass and then 9C 9C",
    Action(type="give", cards=GIFT): "9C 10H JS|give 9C, 10H and JS|Give: the 9 of clubs, 10H, JS",
    Action(type="accept"): "yes|accept|Yes, I accept.",
    Action(type="decline"): "no|decline|no, decline",
}
CASES = [(move, typed) for move, spellings in SPELLINGS.items() for typed in spellings.split("|")]
FAULTY = "KC then|KC then maybe|KC then TC|KC then pass then 9C|KC then pass then|pass all then 9C|play KC QC|play the"


def as_mailed(move):
    actions = {"play": Play(move.card), "pass": Pass(), "accept": Accept(), "decline": Decline()}
    return TypedMove(Give(move.cards) if move.cards else actions[move.type], move.then)


def at_prompt(typed, wanted="play"):
    return replace(read_at_prompt(typed, Turn(id="1", actions=(Action(type=wanted),))), turn=None)


@pytest.fixture
def on_command_line(monkeypatch):
    """The move that the command `verb` would send for the rest of the line, or None if it refuses."""

    def run(verb, typed):
        sent = []
        monkeypatch.setattr("parcellus_client.cli.commands.playing.moves._move", lambda _, move: sent.append(move))
        words = typed.split()
        has_verb = moves.split_move(typed.rstrip(".")).verb
        result = CliRunner().invoke(parcellus, [verb, *(words[1:] if has_verb else words)])
        assert result.exit_code == (0 if sent else 2)
        return sent[0] if sent else None

    return run


@pytest.mark.parametrize(("move", "typed"), CASES, ids=[typed for _, typed in CASES])
def test_every_channel_reads_the_same_move(on_command_line, move, typed):
    assert text(typed) == as_mailed(move)
    assert at_prompt(typed, move.type) == move
    if move.type in ("play", "pass", "give"):
        assert on_command_line(move.type, typed) == move


@pytest.mark.parametrize("typed", FAULTY.split("|"))
def test_no_channel_guesses(on_command_line, typed):
    assert nothing(text(typed))
    assert on_command_line("pass" if typed.startswith("pass") else "play", typed) is None
    with pytest.raises(CardError):
        at_prompt(typed)


@pytest.mark.parametrize("typed", ["play KC --then 9C", "KC --then=9C", "`parcellus play KC --then 9C`"])
def test_mail_does_not_read_the_commands_that_its_own_letters_show(typed):
    assert at_prompt(typed) == Action(type="play", card="KC", then=("9C",))
    assert nothing(text(typed))


@pytest.mark.parametrize(
    ("typed", "kind", "facts"),
    [
        ("play KC QC", moves.SeveralCards, {"cards": ("KC", "QC")}),
        ("9C 10H JS then KC", moves.OrderAfterGift, {"cards": GIFT}),
        ("pass KC", moves.WordsAfterPass, {"words": "kc"}),
        ("KC then pass then 9C", moves.CardAfterPass, {"words": "9c"}),
        ("KC then", moves.EmptyOrder, {}),
    ],
)
def test_errors_carry_what_was_read(typed, kind, facts):
    with pytest.raises(kind) as raised:
        moves.read_move(typed)
    assert vars(raised.value) == facts


@pytest.mark.parametrize("piece", [" then 9C", " 9C", ", ", " and", " pass", "!", " then"])
def test_a_long_text_is_read_in_linear_time(piece):
    began = time.process_time()
    with suppress(CardError, moves.MoveError):
        moves.read_move(f"KC then{piece * 50_000} x")
    assert time.process_time() - began < 2
