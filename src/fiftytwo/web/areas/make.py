"""Make boards: a form becomes a `BoardSpec`, with its odds and samples, and then a set."""

from dataclasses import replace
from itertools import groupby

from starlette.responses import Response

from fiftytwo import Progress
from fiftytwo.bridge import (
    Auction,
    Lesson,
    Remark,
    ScriptError,
    Seat,
    Vulnerability,
    example_names,
    example_text,
    lessons,
    odds,
    sets,
    system_names,
)
from fiftytwo.bridge.sets import BoardSpec, SetEntry, SetStore
from fiftytwo.errors import FiftyTwoError, UnfinishedError, counted
from fiftytwo.files import decode
from fiftytwo.web import limits
from fiftytwo.web.answers import sentence
from fiftytwo.web.areas.sets import add_to_set, next_number, topic_of
from fiftytwo.web.asked import Asked, Json
from fiftytwo.web.boards import board_json, call_json, study_link
from fiftytwo.web.pages import render
from fiftytwo.web.routing import Area
from fiftytwo.web.work import Work

area = Area("/make")

_SAMPLES = 4
_MATCHES_FOR_AN_ESTIMATE = 40_000  # a standard error of 1 in 200


@area.page("")
def page(asked: Asked) -> Response:
    topics = {
        each.name: {
            "title": each.title,
            "text": each.text,
            "cases": {case.name: case.title for case in each.cases},
        }
        for each in lessons()
    }
    return render(
        asked,
        "make/page.html",
        data={"topics": topics, "examples": {each: example_text(each) for each in example_names()}},
        groups=[(group, list(members)) for group, members in groupby(lessons(), _group)],
        systems=system_names(),
        examples=example_names(),
        into=SetStore().open(asked.number("into")) if asked.has("into") else None,
    )


@area.call("/read")
def read(asked: Asked) -> Json:
    """What the form means, at once and without dealing."""
    try:
        spec = _spec(asked)
        if spec.lessons:
            return {"counts": spec.counts(_count(asked))}
        if asked.text("way") == "auction":
            return _of_auction(asked, spec)
        remarks = [_remark(each, "warn") for each in spec.condition.warnings]
        return {"script": spec.script, "remarks": remarks}
    except ScriptError as error:
        return {"remarks": [_remark(Remark(*error.args), "bad")], "isWrong": True}


@area.call("/script")
def script(asked: Asked) -> Json:
    """The text of a file, for the editor."""
    text = decode(asked.upload, asked.warn)
    if len(text) > limits.TEXT_LENGTH:
        raise FiftyTwoError(f"a script may have at most {limits.TEXT_LENGTH:,} characters")
    return {"script": "\n".join(text.splitlines())}


@area.work("/preview")
def preview(asked: Asked, work: Work) -> Json:
    """The samples come one by one, and then the odds."""
    spec = _spec(asked)
    for entry in spec.deal(_SAMPLES, seed=asked.number("sample", 0), stop=work.stop):
        about = {"link": study_link(entry.board), "topic": topic_of(entry)}
        work.send({"sample": board_json(entry.board) | about})
    if spec.lessons or not (spec.auction or spec.script):
        return {}

    def until_close_enough(at: Progress) -> None:
        if at.done >= _MATCHES_FOR_AN_ESTIMATE:
            work.stop.set()

    found = odds(spec.condition, threads=1, progress=until_close_enough, stop=work.stop)
    return {"odds": found.to_json()}


@area.work("/cases")
def cases(asked: Asked, work: Work) -> Json:
    """How often each case of the chosen lessons comes up."""
    spec = _spec(asked)
    for lesson in map(Lesson.named, spec.lessons):
        found = sets.case_odds(lesson, spec.vulnerable or Vulnerability.NONE, stop=work.stop)
        for case, chance in found:
            work.send({"topic": lesson.name, "case": case.name, "odds": chance.to_json()})
    return {}


@area.work("/deal")
def deal(asked: Asked, work: Work) -> Json:
    """What was dealt before a stop is kept, unless the page has gone."""
    spec, n, entries = _spec(asked), _count(asked), list[SetEntry]()
    into = SetStore().open(asked.number("into")) if asked.has("into") else None
    first = next_number(into)
    try:
        for entry in spec.deal(n, first=first, progress=work.progress, stop=work.stop):
            entries.append(entry)
    except UnfinishedError as error:
        if not entries:
            raise
        asked.warn(str(error))
    if not entries or work.is_abandoned:
        raise FiftyTwoError("stopped before any board was dealt")
    if len(entries) < n:
        asked.warn(f"only {len(entries):,} of the {counted(n, 'board')} were dealt")
    if into:
        saved = add_to_set(into.id, entries)
    else:
        event = asked.text("event", "").strip() if spec.secure else ""
        named = [entry.board.with_tag("Event", event) for entry in entries] if event else []
        entries = [SetEntry(board, spec) for board in named] or entries
        saved = SetStore().create(event or _name(spec), entries)
    if spec.secure and not into:
        return {"url": f"/sets/{saved.id}/download?kind=club&tables=on"}
    return {"url": f"/sets/{saved.id}?board={saved.entries[-len(entries)].key}"}


def _group(lesson: Lesson) -> str:
    return lesson.group


def _count(asked: Asked) -> int:
    return asked.number("number of boards", least=1, most=limits.BOARDS)


def _spec(asked: Asked) -> BoardSpec:
    way = asked.text("way")
    if way == "tournament":
        return BoardSpec(secure=True)
    sides = Vulnerability.parse(asked.text("vulnerable")) if asked.has("vulnerable") else None
    if way == "lessons":
        shares, cases = asked.part("shares"), asked.part("cases")
        if not shares.fields:
            raise FiftyTwoError("pick at least one topic")
        return BoardSpec(
            lessons={name: shares.number(name, least=1, most=99) for name in shares.fields},
            cases={name: tuple(cases.items(name, str)) for name in cases.fields},
            vulnerable=sides,
        )
    dealer = Seat.parse(asked.text("dealer")) if asked.has("dealer") else None
    spec = BoardSpec(system=asked.text("system", ""), dealer=dealer, vulnerable=sides)
    if way == "auction":
        return replace(spec, auction=asked.text("auction", "").strip())
    spec = spec if asked.flag("bid") else replace(spec, system="")
    if way == "hands":
        return replace(spec, script=asked.hands())
    return replace(spec, script=asked.text("script", ""))


def _of_auction(asked: Asked, spec: BoardSpec) -> Json:
    calls, sides = Auction.parse(spec.auction, spec.dealer), spec.vulnerable or "none"
    shown = asked.system().assume(calls, sides)  # type: ignore[arg-type]
    hands = {meaning.seat: meaning.shows for meaning in shown.meanings}
    spoken = {meaning.seat for meaning in shown.meanings if meaning.call.name != "Pass"}
    return {
        "script": shown.text,
        "auction": [call_json(meaning.call) for meaning in shown.meanings],
        "dealer": calls.dealer.letter,
        "legal": [call.name for call in calls.legal_calls],
        "shows": {seat.letter: hands[seat] for seat in spoken},
        "doubts": list(map(sentence, shown.doubts)),
    }


def _remark(remark: Remark, tone: str) -> Json:
    place = {"line": remark.line, "start": remark.place.start, "end": remark.place.end}
    return place | {"message": remark.message, "tone": tone}


def _name(spec: BoardSpec) -> str:
    if titles := [Lesson.named(name).title for name in spec.lessons]:
        return ", ".join(titles[:3]) + " and more" * (len(titles) > 3)
    if spec.secure:
        return "Tournament boards"
    return (spec.auction or spec.condition.title or "New boards")[:80]
