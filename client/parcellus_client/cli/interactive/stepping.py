"""Stepping through a replay at a prompt."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from parcellus_client.cli import terminal
from parcellus_client.cli.output.replay import draw_answers, draw_step
from parcellus_client.cli.seating import LEVELS
from parcellus_client.cli.terminal import complain, say, styled
from parcellus_client.kit.loading import BotNotLoaded
from parcellus_client.replay.answers import Asked, BotAnswer
from parcellus_client.replay.saved import NotReplayable
from parcellus_client.replay.steps import Replay, Step

HELP = {
    "Enter, next": "the next step",
    "back": "the step before",
    "40, end": "that step, or the last",
    "ask bot.py": "what a bot does, here and from now on; asking again reloads its file",
    "ask house:master": "the same for a house bot",
    "ask off": "stop asking",
    "differ": "the next step at which a bot that is asked does something else",
    "quit": "leave",
}


def load_asked(spec: str) -> Asked:
    """A level by itself is the house bot, unless a file has that name."""
    return Asked.load(f"house:{spec.lower()}" if spec.lower() in LEVELS and not Path(spec).is_file() else spec)


@dataclass
class Stepper:
    """It goes from one of `stops` to the next. A step's number leads to any."""

    replay: Replay
    stops: list[Step]
    step: Step
    asked: list[Asked]

    def run(self) -> None:
        self._show(self.step)
        say(styled("Enter goes on, `back` goes back, and a number jumps. `help` lists the rest.", dim=True))
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                try:
                    self._obey(terminal.ask("replay> "))
                except (NotReplayable, BotNotLoaded) as error:
                    complain(str(error))
        say()

    def _obey(self, typed: str) -> None:
        word, _, rest = typed.partition(" ")
        later = [stop for stop in self.stops if stop.number > self.step.number]
        earlier = [stop for stop in self.stops if stop.number < self.step.number]
        match word.lower(), rest.strip():
            case ("" | "next" | "n", "") if later:
                self._show(later[0])
            case ("back" | "b", "") if earlier:
                self._show(earlier[-1])
            case ("" | "next" | "n" | "back" | "b" as way, ""):
                say(f"There is no {'earlier' if way.startswith('b') else 'later'} step{self._whose()}.")
            case (number, "") | ("step" | "jump", number) if re.fullmatch("[0-9]{1,9}", number):
                self._show(self.replay.step(int(number)))
            case ("end", ""):
                self._show(self.replay.steps[-1])
            case ("ask", "off"):
                self.asked = []
            case ("ask", spec) if spec:
                self._ask(spec.strip("\"'"))
            case ("differ" | "d", "") if self.asked:
                self._differ(later)
            case ("ask" | "differ" | "d", ""):
                complain("Name a bot first, as in `ask bot.py` or `ask house:master`.")
            case ("help" | "h" | "?", _):
                for words, meaning in HELP.items():
                    say(styled(f"  {words:<18}", bold=True), meaning)
            case ("quit" | "exit" | "q", ""):
                raise EOFError
            case _:
                complain("That was not understood. `help` lists what you can type.")

    def _answers(self, step: Step) -> list[BotAnswer]:
        return [asked.answer(self.replay, step) for asked in self.asked]

    def _show(self, step: Step, answers: list[BotAnswer] | None = None) -> None:
        self.step = step
        say()
        draw_step(self.replay, step, answers or self._answers(step))

    def _ask(self, spec: str) -> None:
        new = load_asked(spec)
        self.asked = [*(asked for asked in self.asked if asked.name != new.name), new]
        draw_answers([new.answer(self.replay, self.step)])

    def _differ(self, later: list[Step]) -> None:
        for step in later:
            answers = self._answers(step)
            if not all(answer.same for answer in answers):
                self._show(step, answers)
                return
        say(f"No bot that is asked differs at a later step{self._whose()}.")

    def _whose(self) -> str:
        return "" if len(self.stops) == len(self.replay.steps) else f" of seat {self.stops[0].seat}"
