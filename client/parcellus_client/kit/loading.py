"""From `FILE.py:FUNCTION` to a function."""

import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import ModuleType

from parcellus_client.engine import advice_on
from parcellus_client.kit.asking import Bot

DEFAULT_FUNCTION = "choose"
_numbers = count(1)


class BotNotLoaded(Exception):
    """The message is one line."""

    def __init__(self, spec: str, reason: str, advice: str = "") -> None:
        super().__init__(" ".join(f"Cannot load {spec}: {reason.rstrip('.')}{advice or '.'}".split()))


def split_spec(spec: str) -> tuple[Path, str]:
    file, colon, name = spec.rpartition(":")
    return (Path(file), name) if colon and name.isidentifier() else (Path(spec), DEFAULT_FUNCTION)


def load_bot(spec: str) -> Bot:
    """Each call runs the file afresh, with the modules that it imports from beside it, so no two bots share state."""
    path, name = split_spec(spec)
    try:
        source, path = path.read_bytes(), path.resolve()
    except (OSError, ValueError) as error:
        raise BotNotLoaded(spec, getattr(error, "strerror", None) or str(error)) from error
    module = ModuleType(f"parcellus_bot_{next(_numbers)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look for it there.
    try:
        with _own_imports(path.parent):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BotNotLoaded(spec, _reason(error, path), advice_on(error)) from error
    if not hasattr(module, name):
        own = [key for key, it in vars(module).items() if inspect.isfunction(it) and it.__module__ == module.__name__]
        raise BotNotLoaded(spec, f"it has no function {name}" + (f", only {', '.join(own)}" if own else ""))
    bot: Bot = getattr(module, name)
    if not _takes_a_game(bot):
        raise BotNotLoaded(spec, f"{name} must be a plain function of one argument, the game")
    return bot


@contextmanager
def _own_imports(folder: Path) -> Iterator[None]:
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        # Last from now on: still there for a late import, but not in the way of another bot's modules.
        sys.path[:] = [*(entry for entry in sys.path if entry != str(folder)), str(folder)]
        for name in set(sys.modules) - before:
            top, file = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
            if file == folder / f"{top}.py" or file.is_relative_to(folder / top):
                del sys.modules[name]


def _takes_a_game(bot: Bot) -> bool:
    try:
        inspect.signature(bot).bind(None)
    except TypeError:
        return False
    except ValueError:
        pass  # Compiled functions may have no signature.
    return not inspect.iscoroutinefunction(bot)


def _reason(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"line {error.lineno}: {type(error).__name__}: {error.msg}"
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    return (f"line {lines[-1]}: " if lines else "") + f"{type(error).__name__}: {error}"
