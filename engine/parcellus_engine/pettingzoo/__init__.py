"""Parcellus as a PettingZoo environment. This is the one part of the engine that needs other packages."""

try:
    from .encoding import PASS, action_numbers, observe
    from .environment import ParcellusEnv, env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    advice = "In a checkout, run: pip install './engine[pettingzoo]'"
    raise ModuleNotFoundError(f"The PettingZoo environment needs {error.name}. {advice}", name=error.name) from None

__all__ = ["PASS", "ParcellusEnv", "action_numbers", "env", "observe"]
