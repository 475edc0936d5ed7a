"""Checks what callers pass, so that the native module sees only values that it can hold."""

import operator
import os
import reprlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from ._errors import InputError, OutOfRangeError, WrongTypeError

T = TypeVar("T")

LARGEST_WORD = 2**64 - 1
LARGEST_INDEX = 2**31 - 1


def wrong_type(name: str, expected: str, value: object) -> WrongTypeError:
    return WrongTypeError(f"expected {expected} as {name}, not {shown(value)}")


def shown(value: object) -> str:
    """A value as a message quotes it: short, however large it is."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a number of thousands of digits"


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a `{kind.__name__}`", value)
    return value


def integer(name: str, value: Any) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None


def whole(name: str, value: object, least: int = 0, most: int = LARGEST_WORD) -> int:
    number = integer(name, value)
    if not least <= number <= most:
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise OutOfRangeError(f"expected {name} to be {bound}, not {shown(number)}")
    return number


def above_zero(name: str, value: Any) -> float:
    """Any real number. One that is too large for a float is infinite."""
    try:
        if not value > 0:
            raise InputError(f"expected {name} above 0, not {shown(value)}")
        return float(value)
    except OverflowError:
        return float("inf")
    except InputError:
        raise
    except (TypeError, ValueError, ArithmeticError):
        raise wrong_type(name, "a number", value) from None


def flag(name: str, value: Any) -> bool:
    try:
        return {0: False, 1: True}[value]
    except (KeyError, TypeError):
        raise wrong_type(name, "True or False", value) from None


def truth(name: str, value: object) -> bool:
    """Like `flag`, where release 0.1.0 took any value as true or false."""
    try:
        return bool(value)
    except (TypeError, ValueError):
        raise wrong_type(name, "True or False", value) from None


def string(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError as error:
            raise InputError(f"character {error.start + 1} of {name} is not Unicode") from None
    return str.__str__(value)


def file_path(name: str, value: Any) -> Path:
    try:
        path = Path(value)
        if b"\0" not in os.fsencode(path):
            return path
    except TypeError:
        raise wrong_type(name, "a file's path", value) from None
    except UnicodeEncodeError:
        pass
    raise InputError(f"no file can have the name {shown(value)}")


def pair(name: str, value: Any, least: int = 0) -> tuple[int, int]:
    """A row and a column, or a number of each."""
    try:
        row, col = value
    except (TypeError, ValueError):
        raise wrong_type(name, "a pair of row and column", value) from None
    return (
        whole(f"the row of {name}", row, least, LARGEST_INDEX),
        whole(f"the column of {name}", col, least, LARGEST_INDEX),
    )


def several(name: str, values: Iterable[T]) -> Iterator[T]:
    if isinstance(values, str):
        raise WrongTypeError(f"expected several inputs as {name}, not one string")
    try:
        return iter(values)
    except TypeError:
        raise wrong_type(name, "a list or another iterable", values) from None


def optional_modulus(value: object) -> int | None:
    """The native module knows which numbers are moduli, and takes neither 0 nor the largest word."""
    return None if value is None else min(max(integer("modulus", value), 0), LARGEST_WORD)


def reject_unknown(keywords: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(keywords).difference(known):
        raise WrongTypeError(f"unexpected keyword argument {min(unknown)!r}")
