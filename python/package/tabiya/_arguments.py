"""Checks of numbers, which name the argument that is wrong."""

import operator

from .errors import InputError


def whole(name: str, value: int | None) -> int | None:
    """An integer of Python's or NumPy's that the native module can take, or `None`."""
    number = None if value is None else _integer(name, value)
    if number is not None and abs(number) >= 1 << 63:
        raise InputError(f"{name}: {number} is out of range")
    return number


def random_seed(name: str, value: int | None) -> int | None:
    """As `whole`, for 64 bits without a sign."""
    number = None if value is None else _integer(name, value)
    if number is not None and not 0 <= number < 1 << 64:
        raise InputError(f"{name}: {number} is not from 0 to 2**64 - 1")
    return number


def _integer(name: str, value: int) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: expected an integer, not {value!r}") from None
