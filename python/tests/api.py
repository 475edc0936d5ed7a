"""The package's public names and values, described in what JSON has."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator
from typing import Any, is_typeddict

import hoopsnake
import hoopsnake.cluster

PROTOCOLS = ("__init__", "__iter__", "__enter__", "__exit__", "_repr_svg_")


def public_names() -> dict[str, Any]:
    return {
        f"{module.__name__}.{name}".removeprefix("hoopsnake."): getattr(module, name)
        for module in (hoopsnake, hoopsnake.s52, hoopsnake.cluster)
        for name in module.__all__
    }


def members(cls: type) -> dict[str, Any]:
    """The methods and properties that the package gives a class, inherited ones included."""
    own = [base for base in reversed(cls.__mro__) if base.__module__.startswith("hoopsnake")]
    names = (name for base in own for name in vars(base) if name[0] != "_" or name in PROTOCOLS)
    found = {name: getattr(cls, name) for name in names}
    return {
        name: member
        for name, member in found.items()
        if inspect.isroutine(member) or isinstance(member, property)
    }


def public_calls() -> Iterator[tuple[str, Callable[..., Any]]]:
    """Each function, method and constructor, under the name of the class that defines it.

    The constructors of exceptions and of plain records, which only keep what they get, are left out.
    """
    for name, public in public_names().items():
        if inspect.isfunction(public):
            yield name, public
        elif inspect.isclass(public) and not issubclass(public, BaseException):
            is_record = dataclasses.is_dataclass(public) and public.__dataclass_params__.init
            for member_name, member in members(public).items():
                if member_name == "__init__" and (not is_record or "__post_init__" in vars(public)):
                    yield public.__name__, public
                elif member_name[0] != "_" and not isinstance(member, property):
                    yield member.__qualname__, member


def parameters(function: Callable[..., Any]) -> list[dict[str, str]]:
    return [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": repr(each.default)})
        for each in inspect.signature(function).parameters.values()
    ]


def interface() -> dict[str, Any]:
    """Each public name, and each member of a class, with what a caller may rely on."""
    found: dict[str, Any] = {}
    for name, public in public_names().items():
        if inspect.isfunction(public):
            found[name] = {"parameters": parameters(public)}
        elif is_typeddict(public):
            found[name] = {"has": sorted(public.__optional_keys__)}
        elif inspect.isclass(public):
            bases = [base.__name__ for base in public.__mro__[1:]]
            found[name] = {"has": sorted(set(bases) - {"Drawable", "Workers", "ABC", "object"})}
            found[name]["has"] += ["a hash"] if public.__hash__ else []
            if dataclasses.is_dataclass(public):
                names = [field.name for field in dataclasses.fields(public)]
                found[name]["fields"] = [field for field in names if field[0] != "_"]
            elif issubclass(public, tuple):
                found[name]["fields"] = list(public._fields)
                found[f"{name}.__new__"] = {"parameters": parameters(public)}
            for key, member in members(public).items():
                is_property = isinstance(member, property)
                found[f"{name}.{key}"] = (
                    {"has": ["a getter"]} if is_property else {"parameters": parameters(member)}
                )
        else:
            found[name] = {"has": list(public) if isinstance(public, tuple) else []}
    return found


def contents(value: Any) -> Any:
    """All that a value holds, as its public attributes show it."""
    if isinstance(value, hoopsnake.Puzzle):
        marks = contents([value.marks.right, value.marks.down, value.marks.shaded])
        # A lake without a snake may have no plain text.
        text = value.to_text() if value.count() else None
        return {"genre": value.genre, "size": list(value.size), "text": text, "marks": marks}
    if isinstance(value, hoopsnake.Shape):
        return {"size": list(value.size), "cells": contents(list(value))}
    if isinstance(value, hoopsnake.Lines):
        return {"shape": contents(value.shape), "counts": contents(value.count_by_length())}
    if isinstance(value, hoopsnake.Strip):
        return {"cols": value.cols, "counts": value.counts(5)}
    if isinstance(value, BaseException):
        return {"type": type(value).__name__, "text": str(value), **vars(value)}
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.name[0] != "_"]
        return {"type": type(value).__name__} | {n: contents(getattr(value, n)) for n in names}
    if isinstance(value, dict):
        return {str(key): contents(each) for key, each in value.items()}
    return list(map(contents, value)) if isinstance(value, list | tuple) else value
