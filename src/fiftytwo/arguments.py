"""Making a public call's arguments what its annotations say, or saying why they cannot be."""

import inspect
import os
import reprlib
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache, wraps
from io import TextIOBase
from numbers import Integral, Real
from threading import Event
from types import NoneType, UnionType
from typing import IO, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from fiftytwo.errors import ArgumentError, FiftyTwoError

T = TypeVar("T")

_NAMES: dict[Any, str] = {int: "a whole number", float: "a number", bool: "True or False"}
_NAMES |= {str: "text", NoneType: "None", os.PathLike: "a path", IO: "a binary stream"}
_NAMES |= {Callable: "a function", Mapping: "a dict"}


# The types that need no look inside, those of a tuple's items, the annotation, a name, the default.
_Rule = tuple[frozenset[Any], frozenset[Any], Any, str, Any]


class _MisfitError(Exception):
    """It holds the value, which may be one item of the argument."""


def checked(target: T) -> T:
    """Decorates a function, or a class for its constructor.

    Text is parsed, `1e6` is a whole number, one item stands for several, and None for the default.

    >>> @checked
    ... def twice(n: int) -> int:
    ...     return 2 * n
    >>> twice(1e3), twice("4")
    (2000, 8)
    >>> twice(0.3)
    Traceback (most recent call last):
    fiftytwo.errors.ArgumentError: twice: n must be a whole number, not 0.3
    """
    subject: Any = target
    function = subject.__init__ if isinstance(subject, type) else subject  # type: ignore[misc]

    easy: set[tuple[type, ...]] = set()  # the types of calls that have needed nothing done

    @cache  # on the first call, by when the names in quoted annotations exist
    def rules() -> dict[int | str, _Rule]:
        hints, found = get_type_hints(function), dict[int | str, _Rule]()
        for place, each in enumerate(inspect.signature(function).parameters.values()):
            if (kind := hints.get(each.name, Any)) is not Any:
                items = _choices(get_args(kind)[0]) if get_args(kind)[1:] == (...,) else ()
                name = f"{subject.__qualname__}: {each.name}"
                rule = frozenset(_choices(kind)), frozenset(items), kind, name, each.default
                found[each.name] = rule
                if each.kind <= each.VAR_POSITIONAL:
                    found["*" if each.kind is each.VAR_POSITIONAL else place] = rule
        return found

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        types = tuple(map(type, args))
        if types not in easy:
            known = rules()
            fitted = [_fit(each, known.get(at, known.get("*"))) for at, each in enumerate(args)]
            if (
                all(kind in known.get(at, (types,))[0] for at, kind in enumerate(types))
                and "*" not in known
            ):
                easy.add(types)
            args = tuple(fitted)
        if kwargs:
            known = rules()
            for name, value in kwargs.items():
                if (rule := known.get(name)) and type(value) not in rule[0]:
                    kwargs[name] = _fit(value, rule)
        return function(*args, **kwargs)

    if function is not subject:
        subject.__init__ = call
        return target
    return call  # type: ignore[return-value]


def converted(value: Any, kind: Any, name: str) -> Any:
    """The value as the kind that an annotation names. `name` is for the error."""
    try:
        return _convert(value, kind, name)
    except _MisfitError as misfit:
        shown = reprlib.repr(misfit.args[0])
        hint = "; a number of deals is n=" * (name.endswith(": condition") and type(value) is int)
        raise ArgumentError(f"{name} must be {_describe(kind)}, not {shown}{hint}") from None


def _choices(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _fit(value: Any, rule: _Rule | None) -> Any:
    if rule is None:
        return value
    usual, items, kind, name, default = rule
    if type(value) in usual or (
        items and type(value) is tuple and items.issuperset(map(type, value))
    ):
        return value
    return (
        default
        if value is None and default is not inspect.Parameter.empty
        else converted(value, kind, name)
    )


def _convert(value: Any, kind: Any, name: str) -> Any:
    if type(value) in (choices := _choices(kind)) or kind is Any or isinstance(kind, TypeVar):
        return value
    refusal: Exception = _MisfitError(value)
    for choice in choices:
        try:
            return _convert_to(value, get_origin(choice) or choice, get_args(choice), name)
        except FiftyTwoError as error:
            refusal = refusal if isinstance(refusal, FiftyTwoError) else error
        except _MisfitError as misfit:
            refusal = misfit if refusal.args[:1] and refusal.args[0] is value else refusal
    raise refusal


def _convert_to(value: Any, kind: Any, parts: tuple[Any, ...], name: str) -> Any:
    if kind in (int, float, bool):
        return _number(value, kind)
    if kind is Mapping and isinstance(value, Mapping):
        keys, items = parts
        return {_convert(key, keys, name): _convert(value[key], items, name) for key in value}
    if parts and kind not in _NAMES and issubclass(kind, Iterable):
        return _several(value, kind, parts, name)
    if _quacks_like(value, kind):
        return value
    if isinstance(value, str) and hasattr(kind, "parse"):
        return kind.parse(value)
    if isinstance(value, str) and hasattr(kind, "fromisoformat"):
        with suppress(ValueError):
            return kind.fromisoformat(value)
    if issubclass(kind, Enum):
        # Suits and strains are numbered differently, so another enum goes by its name.
        spelling = value.name if isinstance(value, Enum) else value
        if isinstance(spelling, str | Integral):
            for member in kind:
                if str(spelling).strip().lower() in (member.name.lower(), str(member.value)):
                    return member
    raise _MisfitError(value)


def _quacks_like(value: Any, kind: Any) -> bool:
    if kind is IO:
        is_stream = hasattr(value, "read") or hasattr(value, "write")
        return is_stream and not isinstance(value, TextIOBase)
    if kind is Event or getattr(kind, "_is_protocol", False):
        needs = ["is_set"] if kind is Event else [each for each in vars(kind) if each[0] != "_"]
        return all(hasattr(value, each) for each in needs)
    return isinstance(value, kind)


def _number(value: Any, kind: type) -> Any:
    number = value.item() if getattr(value, "shape", None) == () else value  # NumPy's
    with suppress(ValueError, OverflowError):
        if isinstance(number, str) and kind is not bool:
            number = int(number) if number.strip().lstrip("+-").isdigit() else float(number)
        if isinstance(number, Real) and kind(number) == number:
            return kind(number)
    raise _MisfitError(value)


def _several(value: Any, kind: Any, parts: tuple[Any, ...], name: str) -> Any:
    if isinstance(parts[0], TypeVar) and isinstance(value, Iterable):
        return value
    fixed = kind is tuple and parts[-1] is not ...
    if isinstance(value, str) and str not in _choices(parts[0]):
        # Text is one item, unless the class has `_words` to cut it into several.
        usual = str.split if fixed else lambda text: [text]
        value = getattr(_choices(parts[0])[0], "_words", usual)(value)
    elif not fixed and type(value) in _choices(parts[0]):
        value = [value]
    if not isinstance(value, Iterable) or isinstance(value, bytes):
        raise _MisfitError(value)
    if fixed:
        if len(value := tuple(value)) != len(parts):
            raise _MisfitError(value)
        return tuple(map(_convert, value, parts, [name] * len(parts)))
    if kind is not Iterable or isinstance(value, list | tuple):
        return tuple([_convert(item, parts[0], name) for item in value])
    # A stream is checked as it goes by, unless it is one of ours with a faster way through.
    return (
        value if getattr(value, "_kind", None) in _choices(parts[0]) else _each(value, parts, name)
    )


def _each(items: Iterable[Any], parts: tuple[Any, ...], name: str) -> Generator[Any, None, None]:
    usual = _choices(parts[0])
    for item in items:
        yield item if type(item) in usual else converted(item, parts[0], f"{name}: each item")


def _describe(kind: Any) -> str:
    if len(choices := _choices(kind)) > 1:
        return " or ".join(_describe(each) for each in choices if each is not NoneType)
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in _NAMES:
        return _NAMES[origin] + (
            f" with each value {_describe(parts[1])}" if origin is Mapping else ""
        )
    if origin is tuple and parts[-1] is not ...:
        return f"({', '.join(map(_describe, parts))})"
    if parts:
        return f"a list with each item {_describe(parts[0])}"
    if isinstance(kind, type) and issubclass(kind, Enum):
        return "one of " + ", ".join(member.name.lower() for member in kind)
    word = getattr(kind, "__name__", "a value")
    return f"{'an' if word[0] in 'AEIOU' else 'a'} {word}"
