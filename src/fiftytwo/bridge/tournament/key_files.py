"""The key file, and the commitment that is published: the same JSON, with and without the key."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.tournament.scheme import (
    SCHEME,
    VERSION,
    BoardSet,
    Commitment,
    Key,
    Terms,
    read_date,
)
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import StrPath, atomic_write, read_text

_FIELDS = {
    **dict.fromkeys(("scheme", "event", "source", "date", "commitment"), str),
    **{"version": int, "sets": list},
}
_SET_FIELDS = {"name": str, "first": int, "last": int}

DIGEST = re.compile("[0-9a-f]{64}")


@checked
def write_key(key: Key, path: StrPath) -> Path:
    """Write the key for its owner's eyes only, and the commitment beside it, whose path returns.

    Neither is ever replaced, since a lost key cannot be made again.
    """
    if not Path(path).name or Path(path).suffix == ".commitment" or str(path) == "-":
        raise FiftyTwoError(f"{quoted(str(path))} cannot name a key: use a name like event.key")
    published = Path(path).with_suffix(".commitment")
    for file in (path, published):
        if Path(file).is_file():
            raise FiftyTwoError(
                f"{file} already exists, and is never replaced: choose another name"
            )
    # The key is the inner file, so that no commitment can appear without it.
    with (
        atomic_write(published) as public,
        atomic_write(path, private=True) as secret,
    ):
        public.write(_document(key.commitment))
        secret.write(_document(key.commitment, key=key.secret.hex()))
    return published


@checked
def read_key(path: StrPath) -> Key:
    """A key file, checked against the commitment that it holds."""
    commitment, secret = _read(path, "a key file")
    if secret is None:
        raise FiftyTwoError(f"{path} is a commitment, and holds no key")
    key = Key(commitment.terms, bytes.fromhex(secret))
    if key.commitment != commitment:
        raise FiftyTwoError(
            f"{path} has been altered: its key and terms do not give its commitment"
        )
    return key


@checked
def read_commitment(path: StrPath) -> Commitment:
    """A published commitment. A key file is refused."""
    commitment, secret = _read(path, "a commitment")
    if secret is not None:
        raise FiftyTwoError(
            f"{path} is a key file, which cannot vouch for itself; "
            "give the commitment that was published before the event"
        )
    return commitment


def _document(commitment: Commitment, **secret: str) -> bytes:
    terms = commitment.terms
    fields = {
        "scheme": SCHEME,
        "version": VERSION,
        "event": terms.event,
        "source": terms.source,
        "date": terms.date.isoformat(),
        "sets": [asdict(each) for each in terms.sets],
        "commitment": commitment.digest,
    }
    return json.dumps(fields | secret, ensure_ascii=False, indent=2).encode() + b"\n"


def _read(path: StrPath, kind: str) -> tuple[Commitment, str | None]:
    text = read_text(path)
    try:
        fields = json.loads(text, object_pairs_hook=_without_repeats)
        if not isinstance(fields, dict) or fields.get("scheme") != SCHEME:
            raise FiftyTwoError("it does not name the scheme")
        if fields.get("version") != VERSION:
            raise FiftyTwoError(f"this release knows only version {VERSION} of the scheme")
        secret = fields.pop("key", None)
        _check(fields, _FIELDS)
        for digits in [fields["commitment"]] if secret is None else [fields["commitment"], secret]:
            if not (isinstance(digits, str) and DIGEST.fullmatch(digits)):
                raise FiftyTwoError("a key or a commitment has 64 hexadecimal digits")
        sets = tuple(BoardSet(**_check(each, _SET_FIELDS)) for each in fields["sets"])
        terms = Terms(sets, fields["source"], read_date(fields["date"]), fields["event"])
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, FiftyTwoError) else f"it is not JSON ({error})"
        raise FiftyTwoError(f"{path} is not {kind}: {cause}") from None
    return Commitment(terms, fields["commitment"]), secret


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a field given twice, a person and a program might each go by a different one."""
    if len(dict(pairs)) < len(pairs):
        raise FiftyTwoError("it gives a field twice")
    return dict(pairs)


def _check(fields: Any, kinds: dict[str, type]) -> Any:
    if not isinstance(fields, dict) or {name: type(each) for name, each in fields.items()} != kinds:
        raise FiftyTwoError(f"it must have just these, of the right kinds: {', '.join(kinds)}")
    return fields
