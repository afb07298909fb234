"""The public surface of whichever ``truc`` Python finds, as one fact a line.

``python -m tests.surface > tests/samples/surface-COMMIT.txt`` freezes that of a release.
"""

import argparse
import enum
import importlib
import inspect
import pkgutil

import truc
from truc._cli import _parser

#: Only the library builds these, so their constructors are not public.
NOT_BUILT_BY_USERS = (
    "truc.State",
    "truc.View",
    "truc.batch.Games",
    "truc.strategy.Strategy",
    "truc.analysis.Explanation",
    "truc.analysis.Report",
)
HOOKS = ("__call__", "__iter__", "__len__", "__match_args__", "_repr_svg_")


def public_modules(package=truc):
    yield package
    for found in pkgutil.iter_modules(getattr(package, "__path__", ())):
        if not found.name.startswith("_"):
            yield from public_modules(importlib.import_module(f"{package.__name__}.{found.name}"))


def public_names():
    for module in public_modules():
        for name in getattr(module, "__all__", ()):
            yield f"{module.__name__}.{name}", getattr(module, name)


def is_ours(value):
    return str(getattr(value, "__module__", "")).partition(".")[0] == "truc"


def facts():
    found = set(command_facts("truc", _parser()))
    for name, value in public_names():
        found.add(name)
        if inspect.isclass(value):
            found.update(class_facts(name, value))
        elif inspect.isroutine(value):
            found.update(argument_facts(name, value))
    return found


def class_facts(name, kind):
    for base in kind.__mro__[1:-1]:
        if not is_ours(base) or base.__name__ in truc.__all__:
            yield f"{name} is a {base.__name__}"
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} is {member.value!r}" for member in kind)
        return
    if name not in NOT_BUILT_BY_USERS and inspect.isfunction(kind.__init__):
        yield from argument_facts(name, kind)
    for base in filter(is_ours, kind.__mro__):
        for attribute in {*vars(base), *vars(base).get("__annotations__", ())}:
            if attribute in HOOKS or not attribute.startswith("_"):
                yield f"{name}.{attribute}"
                if inspect.isfunction(method := getattr(kind, attribute, None)):
                    yield from argument_facts(f"{name}.{attribute}", method)


def argument_facts(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name} takes {each.kind.description} arguments"
            continue
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} in place {place}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name} takes {each.name} by name"
        if each.default is each.empty:
            yield f"{name} requires {each.name}"
        elif isinstance(each.default, str | int | float | None):
            yield f"{name} defaults {each.name} to {each.default!r}"


def command_facts(name, parser):
    yield name
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, subparser in action.choices.items():
                yield from command_facts(f"{name} {command}", subparser)
            continue
        for flag in action.option_strings or [action.dest]:
            yield f"{name} takes {flag}" + (" alone" if action.nargs == 0 else "")
            yield from (f"{name} takes {flag} {choice}" for choice in action.choices or ())
            if action.required:
                yield f"{name} requires {flag}"


def breaks(released, current):
    """What stops a program written against the release: a fact gone, or a new requirement."""
    gone = {fact for fact in released - current if " requires " not in fact}
    asked = {fact for fact in current - released if fact.partition(" requires ")[0] in released}
    return sorted(gone | asked)


if __name__ == "__main__":
    print(*sorted(facts()), sep="\n")
