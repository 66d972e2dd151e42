"""`fiftytwo bridge count`: one hand by every method."""

import json
from typing import Annotated

from fiftytwo.bridge import Hand, reports
from fiftytwo.cli.console import can_print
from fiftytwo.cli.options import Json, argument
from fiftytwo.files import read_text


def count(
    words: Annotated[list[str], argument("HAND", "As people type it, or - for standard input.")],
    as_json: Json = False,
) -> None:
    """Count a hand by every method, suit by suit.

    Example: fiftytwo bridge count KQJ.Q8642.AJT.75
    """
    hand = Hand.parse(read_text("-") if words == ["-"] else " ".join(words))
    if as_json:
        print(json.dumps(reports.count_json(hand)))
    else:
        print(reports.count_text(hand, symbols=can_print("♠")))


# A hand with a spade void starts with a hyphen, and is not an option.
count.context_settings = {"ignore_unknown_options": True}  # type: ignore[attr-defined]
