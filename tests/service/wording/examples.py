"""Every shape that a typed fact can take, worked out from its annotations, so that a new one is tried unasked."""

from dataclasses import fields, is_dataclass
from datetime import timedelta
from itertools import product
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

_OF_TYPE = {bool: [False, True], int: [1, 2], str: ["9H"], NoneType: [None], timedelta: [timedelta(minutes=30)]}


def subclasses(base):
    """Ours, at any depth."""
    found = [each for each in base.__subclasses__() if each.__module__.startswith("parcellus_")]
    return [*found, *(deeper for each in found for deeper in subclasses(each))]


def examples(kind, given):
    """`given` has examples for a type or a field's name, where the annotation does not say enough."""
    known = {**_OF_TYPE, **given}
    if kind in known:
        return known[kind]
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    if get_origin(kind) in (Union, UnionType):
        return [example for each in get_args(kind) for example in examples(each, given)]
    if get_origin(kind) is tuple:
        return [(example,) * 3 for example in examples(get_args(kind)[0], given)]
    hints = get_type_hints(kind)
    names = [field.name for field in fields(kind)] if is_dataclass(kind) else []
    choices = [given[name] if name in given else examples(hints[name], given) for name in names]
    return [kind(*values) for values in product(*choices)]


def variants_worded_alike(kind, sentences):
    """Groups of values of a `Literal` field that get the same words, as when one falls into a catch-all case.

    `sentences` has pairs of an example and its words.
    """
    alike = []
    for name, hint in get_type_hints(kind).items():
        if get_origin(hint) is Literal:
            groups = {}
            for variant in get_args(hint):
                said = frozenset(words for example, words in sentences if getattr(example, name) == variant)
                groups.setdefault(said, set()).add(variant)
            alike += [group for group in groups.values() if len(group) > 1]
    return alike
