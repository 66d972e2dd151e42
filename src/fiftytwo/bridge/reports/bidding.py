"""What calls show, and what a hand should call, in words."""

from collections.abc import Iterable

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.meaning import Advice, Meaning

_INDENT = " " * 13


@checked
def meanings_text(meanings: Iterable[Meaning]) -> str:
    """A call's explanation, and below it what the seat has then shown in all."""
    lines = []
    for each in meanings:
        said = [each.call.explanation, f"({each.doubt})" * bool(each.doubt), f"Shown: {each.shows}"]
        lines.append(f"{each.seat!s:<7}{each.call!s:<6}" + f"\n{_INDENT}".join(filter(None, said)))
    return "\n".join(lines)


@checked
def advice_text(advice: Advice) -> str:
    """The calls so far with what they showed, and then the call to make and its rule."""
    call = advice.call
    lines = [f"{advice.seat} calls {call.name}{' (alert)' * call.alerted}.", call.explanation]
    lines.append(f"The rule is at {advice.rule}." if advice.rule else "")
    earlier = meanings_text(advice.earlier)
    return f"{earlier}\n\n" * bool(earlier) + "\n".join(filter(None, lines))
