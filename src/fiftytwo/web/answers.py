"""A route's result or failure, as the page's script is given it."""

import logging
from collections.abc import Callable

from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.web.asked import Asked, Json

_MOST_WARNINGS = 20


def answer(asked: Asked, route: Callable[[], Json]) -> Json:
    try:
        outcome = {"result": route()}
    except Exception as error:
        outcome = failure(error)
    warnings = list(dict.fromkeys(map(sentence, asked.warnings)))
    if (more := len(warnings) - _MOST_WARNINGS) > 0:
        warnings[_MOST_WARNINGS:] = [f"And {counted(more, 'more warning')}."]
    return outcome | {"warnings": warnings}


def failure(error: Exception) -> Json:
    if isinstance(error, FiftyTwoError):
        message = sentence(str(error))
    else:
        logging.getLogger(__name__).error("a page's request failed", exc_info=error)
        message = "That failed through a fault in fiftytwo. Its terminal has the details."
    return {"error": {"message": message, "kind": type(error).__name__}}


def sentence(message: str) -> str:
    """The library's messages are written to follow `error:`. A file's name keeps its case.

    >>> sentence("give the hand"), sentence("week1.pbn has no boards")
    ('Give the hand.', 'week1.pbn has no boards.')
    """
    first, newline, rest = message.partition("\n")
    if first.partition(" ")[0].rstrip(",:").isalpha():
        first = first[0].upper() + first[1:]
    return first + "." * (not first.endswith((".", "?", "!"))) + newline + rest
