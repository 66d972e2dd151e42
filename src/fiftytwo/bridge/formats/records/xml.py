"""XML as elements that know their lines, with their names in capitals.

No DTD is fetched, and a file that defines an entity is refused.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from fiftytwo.bridge.formats.input_file import InputFile

# A bare & in a name, or an entity from a DTD, stays as it is written.
_NO_ESCAPE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\w+);)")
_MOST_NESTED = 100


def text_of(element: Element, *names: str) -> str:
    """That of the first of these children to have any."""
    return next(filter(None, ((element.findtext(name) or "").strip() for name in names)), "")


class XmlReader:
    """`open` has the elements that have begun and not ended, from the root inwards."""

    def __init__(self, source: InputFile) -> None:
        self.source = source
        self.open: list[Element] = []
        self._tree = TreeBuilder()
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._tree.data
        parser.EntityDeclHandler = self._entity

    def ended(self, element: Element) -> None:
        """Called for each element, while it is still the last of `open`."""

    def pieces(self) -> Iterator[None]:
        """Read the file, yielding after each piece of it."""
        for chunk in self.source.chunks():
            self._feed(chunk)
            yield
        self._feed("", final=True)
        yield

    def root(self) -> Element:
        """Read the whole file."""
        for _ in self.pieces():
            self.source.since_board = 0
        return self._tree.close()

    def _feed(self, text: str, final: bool = False) -> None:
        text = _NO_ESCAPE.sub("&amp;", text)
        try:
            self._parser.Parse(text if self.open else text.lstrip(), final)
        except expat.ExpatError as error:
            cause = f"this is not sound XML: {expat.ErrorString(error.code)}"
            raise self.source.bad(error.lineno, cause) from None

    def _entity(self, name: str, *_: object) -> None:
        raise self.source.bad(self._parser.CurrentLineNumber, f"the entity {name[:40]} is refused")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        line = self._parser.CurrentLineNumber
        if len(self.open) > _MOST_NESTED:
            raise self.source.bad(line, f"elements nest deeper than the limit of {_MOST_NESTED}")
        self.open.append(self._tree.start(name.upper(), attributes | {"line": str(line)}))

    def _end(self, name: str) -> None:
        self.ended(self._tree.end(name.upper()))
        self.open.pop()
