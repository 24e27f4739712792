"""Playing all of one player's games with one function."""

from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from time import monotonic, sleep
from typing import TYPE_CHECKING

from parcellus_client.errors import Refused
from parcellus_client.game import Game, Turn
from parcellus_client.kit.asking import Bot, BotFault, ask
from parcellus_client.kit.ladder import Climber
from parcellus_client.kit.ladder_terms import Ladder
from parcellus_client.kit.retry import FIRST_PAUSE, Patience, Tell, to_stderr
from parcellus_client.kit.server_events import ServerEvents
from parcellus_client.names import marked

if TYPE_CHECKING:
    from parcellus_client.client import Client

PAGE = 100
LONG_POLL = 50
# How long the bot goes on from the answers to its own moves before it looks for other turns.
STREAK = 1.0
SURVEY_EVERY = 45.0
FIRST_RETRY, LAST_RETRY = 60.0, 3600.0
IDLE_PAUSE, CROWDED_PAUSE = 2.0, 5.0
# The game moved on without this answer, which is nobody's fault.
_OVERTAKEN = ("turn_over", "not_your_turn", "game_over", "resigned", "not_found")


def run_bot(
    bot: Bot,
    client: "Client",
    *,
    until_done: bool = False,
    ladder: Ladder | None = None,
    accept_rated: bool = False,
    tell: Tell = to_stderr,
) -> int:
    """Play the client's games until Ctrl-C or, with `until_done`, until none is left that the bot can play.

    With a `ladder` it finds rated games too, though none with `until_done` alone, and stops after `ladder.games`.
    An invitation to a rated game is declined, unless `accept_rated`.

    Returns the number of games left with a turn on which the bot failed, or 1 if it left the ladder for failing.
    Raises `Refused` if the token is not valid, and `NoLadder` for a person's account or a server without ratings.
    """
    patiently = Patience(tell, sleep)
    runner = _Runner(bot, client, until_done, accept_rated, tell, patiently, ServerEvents(client, patiently))
    if ladder is None:
        return runner.run()
    climber = Climber(replace(ladder, games=0) if until_done and ladder.games is None else ladder, client, tell)
    patiently(lambda: climber.begin(monotonic()))
    try:
        return replace(runner, until_done=False, climber=climber).run()
    finally:
        climber.stop()


@dataclass(frozen=True)
class _Aside:
    turn: str
    pause: float
    until: float


@dataclass
class _Runner:
    bot: Bot
    client: "Client"
    until_done: bool
    accept_rated: bool
    tell: Tell
    patiently: Patience
    events: ServerEvents
    climber: Climber | None = None
    unfinished: set[str] = field(default_factory=set)
    aside: dict[str, _Aside] = field(default_factory=dict)
    faults_shown: set[str] = field(default_factory=set)
    surveyed_at: float = -inf
    # The bot has made no move since it last failed.
    stuck: bool = False

    def run(self) -> int:
        pause, wait = FIRST_PAUSE, 0.0
        while True:
            free = self._climb(self.climber) if self.climber and not self.until_done else inf
            if self.climber and self.stuck and not self.unfinished:
                self.tell("The bot has made no move since it failed, and has no game left. Mend it, and run it again.")
                return 1
            began, wait = monotonic(), min(wait, free)
            turns = list(self.patiently(partial(self.client.turns, wait=wait, limit=PAGE)))
            ready = [game for game in turns if self._is_due(game)]
            # A page full of turns that are put aside can hide others.
            crowded = len(turns) >= PAGE
            if monotonic() - self.surveyed_at > SURVEY_EVERY or (not ready and (crowded or self.until_done)):
                ready = [game for game in self._survey() if self._is_due(game)]
                if self.until_done and not ready and self.unfinished <= self.aside.keys():
                    return len(self.aside)
            if ready:
                self._play(ready)
                pause, wait = FIRST_PAUSE, 0 if self.until_done else LONG_POLL
                continue
            # A poll is answered at once while a turn is put aside, and by a server that is stopping.
            sleep(max(0.0, min(pause, free) - (monotonic() - began)))
            pause, wait = min(2 * pause, CROWDED_PAUSE if crowded else IDLE_PAUSE), 2 if self.until_done else LONG_POLL

    def _climb(self, climber: Climber) -> float:
        """Returns the seconds until its next step."""
        if climber.due_at <= monotonic():
            games = self._survey()
            failing = self.stuck or any(game.rated and game.deal and game.id in self.aside for game in games)
            if failing and not climber.failing:
                self.tell("No new ladder game is started while the bot fails.")
            climber.failing = failing
            climber.step(games, monotonic())
            self.until_done = climber.done
            self.unfinished -= climber.left
            climber.left.clear()
        return 0.0 if climber.done else max(0.01, round(climber.due_at - monotonic(), 2))

    def _is_due(self, game: Game) -> bool:
        aside = self.aside.get(game.id)
        return game.turn is not None and (aside is None or aside.turn != game.turn.id or aside.until <= monotonic())

    def _play(self, games: list[Game]) -> None:
        """A move in each game in turn, so that a quick game cannot hold up the others."""
        end = monotonic() + STREAK
        while games and monotonic() <= end:
            games = [after for game in games if (after := self._move(game)) and after.turn]

    def _move(self, game: Game) -> Game | None:
        if game.rated and game.turn and game.turn.offers("accept") and not (self.accept_rated or game.season):
            self._decline(game, game.turn)
            return None
        self.unfinished.add(game.id)
        try:
            after = self.patiently(partial(self.client.act, game.id, ask(self.bot, self.events.attach(game))))
        except BotFault as fault:
            self._put_aside(fault)
        except Refused as refusal:
            self._take_refusal(game, refusal)
        else:
            self.aside.pop(game.id, None)
            # An invitation is accepted without asking the bot.
            self.stuck = self.stuck and game.deal is None
            if after.is_over:
                self._close(after.id, after)
            return after
        return None

    def _decline(self, game: Game, turn: Turn) -> None:
        try:
            self.patiently(partial(self.client.act, game.id, turn.decline()))
        except Refused as refusal:
            self._take_refusal(game, refusal)
        else:
            self.unfinished.discard(game.id)
            self.tell(f"Game {game.id}: declined, since it is rated. To accept such invitations, use --accept-rated.")

    def _take_refusal(self, game: Game, refusal: Refused) -> None:
        if refusal.status == 401:
            raise refusal
        if refusal.code not in _OVERTAKEN:
            self._put_aside(BotFault.refused(game, refusal))

    def _put_aside(self, fault: BotFault) -> None:
        game = fault.game
        turn, earlier = game.turn.id if game.turn else "", self.aside.get(game.id)
        pause = min(2 * earlier.pause, LAST_RETRY) if earlier and earlier.turn == turn else FIRST_RETRY
        self.aside[game.id] = _Aside(turn, pause, monotonic() + pause)
        self.stuck = self.stuck or game.deal is not None
        if self.climber and not self.climber.failing:
            # Its waiting table must go before someone fills it.
            self.climber.due_at = -inf
        if earlier and earlier.turn == turn:
            return
        self.tell(f"Game {game.id}: the bot failed, so this turn is put aside.")
        headline = fault.reason.partition("\n")[0]
        kind = fault.trace or headline
        # The view is long, so the reason stands before it as well as after.
        for line in fault.reason.splitlines() if kind in self.faults_shown else [headline, *fault.lines()]:
            self.tell(line)
        self.faults_shown.add(kind)

    def _survey(self) -> list[Game]:
        """All my unfinished games. This finds what no turn tells of: results, and seats lost to the stand-in."""
        listed = self.patiently(lambda: [*self.client.all_games("waiting"), *self.client.all_games("playing")])
        mine = [game for game in listed if not (game.can_sit_again or (game.my_seat and game.my_seat.resigned))]
        games = {game.id: self._take_back(game) for game in mine}
        for game_id in sorted(self.unfinished - games.keys()):
            self._close(game_id, self._look_up(game_id))
        self.unfinished, self.surveyed_at = set(games), monotonic()
        return list(games.values())

    def _take_back(self, game: Game) -> Game:
        # Where the bot's own fault lost the seat, it would only keep the others waiting again.
        if not game.can_return or game.id in self.aside:
            return game
        try:
            game = self.patiently(partial(self.client.return_, game.id))
        except Refused as refusal:
            if refusal.status == 401:
                raise
        else:
            self.tell(f"Game {game.id}: took the seat back from the stand-in.")
        return game

    def _look_up(self, game_id: str) -> Game | None:
        """None if my seat has gone to someone else."""
        try:
            return self.patiently(partial(self.client.game, game_id))
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            return None

    def _close(self, game_id: str, game: Game | None) -> None:
        self.unfinished.discard(game_id)
        self.events.forget(game_id)
        self.aside.pop(game_id, None)
        if game is None or game.can_sit_again or game.you is None:
            self.tell(f"Game {game_id}: no longer seated.")
            return
        if game.winner is None:
            self.tell(f"Game {game.id}: {'abandoned' if game.is_over else 'resigned'}{_rating_change(game) or '.'}")
            return
        result = "won" if game.you and game.you.seat == game.winner else "lost"
        if game.my_seat and game.my_seat.stand_in:
            result += ", with the stand-in in the seat"
        scores = ", ".join(f"{marked(str(seat.name))} {seat.score}" for seat in game.seats)
        self.tell(f"Game {game.id}: {result}. {scores}{_rating_change(game)}")


def _rating_change(game: Game) -> str:
    if not (change := game.my_seat and game.my_seat.rating_change):
        return ""
    return f". Rating {change.after} ({change.after - change.before:+}){', provisional' if change.provisional else ''}."
