"""The browser app: a server on this computer, whose pages are thin layers over the library.

Each area of the app, say `ask`, has files of its own:

    areas/ask.py            its routes, all under /ask; `app.AREAS` lists the module
    templates/ask/*.html    its pages, which extend `shared/base.html`
    static/ask/             its script and its style sheet
    tests/web/test_ask.py   its tests, with the fixtures `page` and `client`

A route is a plain function, run on a thread, and there are three kinds:

    area = Area("/ask")

    @area.page("")          # GET, which changes nothing
    def page(asked: Asked) -> Response:
        return render(asked, "ask/page.html", data={"for": "the script"})

    @area.call("/count")    # POST; the script says `await call("/ask/count", {hand})`
    def count(asked: Asked) -> Json:
        return {"points": points.hcp(Hand.parse(asked.text("hand")))}

    @area.work("/leads")    # POST, streamed; the script says `status.run("/ask/leads", ...)`
    def leads(asked: Asked, work: Work) -> Json:
        return rank_leads(..., progress=work.progress, stop=work.stop).to_json()

A `FiftyTwoError` reaches the user as its message, and what `asked.warn` is told as a warning. The
library takes some text for a path, so scripts, systems and files come only from `asked.script`,
`asked.system` and `asked.boards`. `limits.py` says how much may be asked for. `boards.py` gives a
board or a position as the components draw it, and `study_link` opens any board in the study page.

`templates/shared/parts.html` has the macros, and `static/shared` the rest:

    app.css         colours, buttons, forms, panels, tables and states
    dom.js          `h` makes elements; `pageData`, and the state that is kept in the address
    server.js       `call` and `latest` ask the server, and `toast` shows a message
    status.js       <work-status>: long work with its progress, Stop button and failure
    opener.js       files that are chosen, dropped or pasted
    entry.js        a deal that is entered card by card
    cards.js        one card of either game, and suit symbols
    table.js        <bridge-hand> and <card-table>
    auction.js      <bridge-auction> and <bidding-box>
    diagram.js      a deal in small print, and the double-dummy table

The content security policy allows no inline script or style and no `innerHTML`, so text from a
file stays text. A script may set `element.style`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
