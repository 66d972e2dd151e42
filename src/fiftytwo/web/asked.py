"""What a page has sent, checked as it is taken."""

import io
import json
import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, Self, TypeVar

from starlette.requests import Request

from fiftytwo import bridge
from fiftytwo.bridge import formats
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.web import limits

T = TypeVar("T")
Json = dict[str, Any]

_HOLDERS = ("north", "east", "south", "west", "NS")
_WISHES = ("points", "spades", "hearts", "diamonds", "clubs", "shape", "cards")


class Asked:
    """The fields of the address, and of the JSON that came with it. Any other body is `upload`.

    A field that is missing or empty takes its default, and is refused if it has none.
    """

    def __init__(self, request: Request, fields: Mapping[str, Any], upload: bytes = b"") -> None:
        self.request = request
        self.fields = fields
        self.upload = upload
        self.warnings: list[str] = []

    @classmethod
    async def read(cls, request: Request) -> Self:
        body, size = bytearray(), 0
        # What is over the limit is read and dropped, or the browser would not hear the refusal.
        async for block in request.stream():
            if (size := size + len(block)) <= limits.UPLOAD_BYTES:
                body += block
        if size > limits.UPLOAD_BYTES:
            raise FiftyTwoError(f"a file may have at most {limits.UPLOAD_BYTES // 10**6} MB")
        is_json = request.headers.get("content-type", "").startswith("application/json")
        fields = {**request.query_params, **(_object(body) if is_json else {})}
        return cls(request, fields | request.path_params, b"" if is_json else bytes(body))

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def has(self, name: str) -> bool:
        return self.fields.get(name) not in (None, "")

    def text(self, name: str, default: str | None = None) -> str:
        text = self._field(name, str, "text", default)
        if len(text) > limits.TEXT_LENGTH:
            raise FiftyTwoError(f"the {name} may have at most {limits.TEXT_LENGTH:,} characters")
        return text.encode(errors="replace").decode()  # JSON can spell half a character

    def number(
        self, name: str, default: int | None = None, *, least: int = 0, most: int = 2**53
    ) -> int:
        """A whole number, which a form gives as text."""
        if not self.has(name):
            return self._field(name, int, "a number", default)
        text = str(self.fields[name]).strip()
        if not (re.fullmatch("-?[0-9]{1,18}", text) and least <= int(text) <= most):
            raise FiftyTwoError(
                f"the {name} must be a whole number from {least:,} to {most:,}, not {quoted(text)}"
            )
        return int(text)

    def flag(self, name: str) -> bool:
        return self.fields.get(name) not in (None, False, "", "0", "false")

    def choice(self, name: str, choices: Mapping[str, T], default: str | None = None) -> T:
        if (text := self.text(name, default)) not in choices:
            raise FiftyTwoError(f"the {name} is one of {', '.join(choices)}, not {quoted(text)}")
        return choices[text]

    def items(self, name: str, kind: type[T]) -> list[T]:
        """A list of texts or of numbers."""
        items: list[Any] = self._field(name, list, "a list", [])
        if len(items) > limits.BOARDS or any(type(each) is not kind for each in items):
            raise FiftyTwoError(f"the {name} must be a list of at most {limits.BOARDS:,} of a kind")
        return items

    def part(self, name: str) -> "Asked":
        """The fields of an object within these."""
        part = Asked(self.request, self._field(name, dict, "an object", {}))
        part.warnings = self.warnings
        return part

    def script(self, name: str = "script") -> "bridge.Script":
        """A script that can include no file, and nor can any text that is added to it."""
        return bridge.Script.parse(self.text(name, ""), name=name, includes=False)

    def hands(self) -> str:
        """The script for a form of points and lengths, whose fields are named as `north-spades`."""
        form = {at: {what: self.text(f"{at}-{what}", "") for what in _WISHES} for at in _HOLDERS}
        return bridge.sets.hands_script(form)

    def system(self, name: str = "system") -> "bridge.System":
        """One of the bidding systems that come with the package."""
        names = {each: each for each in bridge.system_names()}
        return bridge.System.load(self.choice(name, names, "sayc"))

    def boards(self) -> "list[bridge.Board]":
        """The boards of the upload, which the field `name` names. A bad one is a warning."""
        stream = io.BytesIO(self.upload)
        stream.name = self.text("name", "the pasted text")
        read = formats.read_boards(stream, on_bad=lambda bad: self.warn(str(bad)), warn=self.warn)
        if len(boards := list(islice(read, limits.BOARDS + 1))) > limits.BOARDS:
            raise FiftyTwoError(f"{stream.name} is over the limit of {limits.BOARDS:,} boards")
        return boards

    def _field(self, name: str, kind: type[T], what: str, default: T | None) -> T:
        value = self.fields[name] if self.has(name) else default
        if value is None:
            raise FiftyTwoError(f"give the {name}")
        if not isinstance(value, kind):
            raise FiftyTwoError(f"the {name} must be {what}")
        return value


def _object(body: bytearray) -> Json:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise FiftyTwoError("the request is not a JSON object")
    return fields
