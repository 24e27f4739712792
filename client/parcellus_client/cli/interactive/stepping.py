"""Stepping through a replay at a prompt."""

import re
from contextlib import suppress
from dataclasses import dataclass

from parcellus_client.cli import terminal
from parcellus_client.cli.bot_specs import read_spec
from parcellus_client.cli.output.replay import draw_answers, draw_step
from parcellus_client.cli.terminal import complain, say, styled
from parcellus_client.kit.asking import where_it_was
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
    "Ctrl-C": "stop a bot that is thinking; at the prompt, leave",
    "quit": "leave",
}


def load_asked(spec: str) -> Asked:
    """Raises `BotNotLoaded`."""
    return Asked.load(read_spec(spec))


@dataclass
class Stepper:
    """It goes from one of `stops` to the next. A step's number leads to any."""

    replay: Replay
    stops: list[Step]
    step: Step
    asked: list[Asked]

    def run(self) -> None:
        with suppress(KeyboardInterrupt):
            self._show(self.step)
        say(styled("Enter goes on, `back` goes back, and a number jumps. `help` lists the rest.", dim=True))
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                typed = terminal.ask("replay> ")
                try:
                    self._obey(typed)
                except KeyboardInterrupt:
                    say()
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
        return [self._answer(asked, step) for asked in self.asked]

    def _answer(self, asked: Asked, step: Step) -> BotAnswer:
        try:
            return asked.answer(self.replay, step)
        except KeyboardInterrupt as interrupt:
            if frame := where_it_was(interrupt):
                # Or it would hold up every step from here on.
                self.asked = [other for other in self.asked if other is not asked]
                say(err=True)
                complain(f"Stopped {asked.name} at step {step.number}. It is not asked until `ask {asked.name}`.")
                say(f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}', err=True)
                say(f"    {frame.line or ''}", err=True)
            raise

    def _show(self, step: Step, answers: list[BotAnswer] | None = None) -> None:
        self.step = step
        say()
        # The table first, so that it is on the screen while a bot thinks or is debugged.
        draw_step(self.replay, step, [])
        draw_answers(answers or self._answers(step))

    def _ask(self, spec: str) -> None:
        new = load_asked(spec)
        self.asked = [*(asked for asked in self.asked if asked.name != new.name), new]
        draw_answers([self._answer(new, self.step)])

    def _differ(self, later: list[Step]) -> None:
        for step in later:
            answers = self._answers(step)
            if not all(answer.same for answer in answers):
                self._show(step, answers)
                return
        say(f"No bot that is asked differs at a later step{self._whose()}.")

    def _whose(self) -> str:
        return "" if len(self.stops) == len(self.replay.steps) else f" of seat {self.stops[0].seat}"
