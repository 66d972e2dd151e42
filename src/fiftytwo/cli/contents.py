"""The table of commands: under each heading of `--help`, a `module:function` and what it is for."""

Contents = dict[str, dict[str, str]]

MAIN: Contents = {
    "Start here": {"web:web": "Open the app in your browser."},
    "More": {
        "bridge.dealer:dealer": "Stand in for the classic dealer program.",
        "deal:deal": "Deal any game round the table, to named players.",
    },
}
BRIDGE: Contents = {
    "Dealing": {
        "bridge.deal:deal": "Deal boards that meet a condition, or gather statistics.",
        "bridge.odds:odds": "Give a condition's probability.",
        "bridge.scripts:examples": "List the ready-made scripts, or print one to edit.",
        "bridge.scripts:check": "Find the errors and traps in a script or a system.",
        "bridge.game:game": "Deal game after game, with each hand's points.",
    },
    "Files of boards": {
        "bridge.convert:show": "Draw boards in the terminal.",
        "bridge.convert:convert": "Convert, join, pick and turn boards, or print them.",
        "bridge.edit:edit": "Change boards, deal one again, or put a set in order.",
        "bridge.boards:number": "Turn a deal into its number, or back.",
    },
    "Teaching": {
        "bridge.bid:lesson": "Deal a ready-made lesson, with its auctions.",
        "bridge.teach:sheet": "Set questions on paper, with a separate key.",
        "bridge.teach:quiz": "Make a web page on which pupils bid and play.",
        "bridge.count:count": "Count a hand by every method.",
    },
    "Bidding": {
        "bridge.bid:bid": "Bid boards, or say what one hand calls.",
        "bridge.bid:explain": "Say what each call of an auction showed.",
        "bridge.compare:auctions": "Print what an auction shows, as a script.",
        "bridge.bid:systems": "List the bidding systems, or print one to edit.",
    },
    "Analysis": {
        "bridge.analyse:analyse": "Give each board's double-dummy tricks and par.",
        "bridge.solve:solve": "Give the tricks for each card, with all hands seen.",
        "bridge.compare:leads": "Rank the opening leads from one hand.",
        "bridge.compare:card": "Rank the cards at any turn, with hands hidden.",
        "bridge.compare:compare": "Say which contract scores best.",
    },
    "Directing": {
        "bridge.boards:boards": "Deal tournament boards from secure randomness.",
        "bridge.boards:verify": "Check that boards are those that were committed to.",
        "bridge.results:results": "Score a session, and show where the points went.",
        "bridge.wild:wild": "Set a session's deals beside the exact odds.",
    },
}
FREECELL: Contents = {
    "Playing": {
        "freecell.play:play": "Play, full screen or line by line.",
        "freecell.games:stats": "Show your wins, streaks and bests.",
        "freecell.games:settings": "Show or change the settings that are remembered.",
        "freecell.games:export": "Print a game that you have played.",
        "freecell.games:show": "Print a numbered deal.",
    },
    "Solving": {
        "freecell.solve:solve": "Win a deal or a position, or prove that it is lost.",
        "freecell.solve:verify": "Replay a solution, and name its first illegal move.",
        "freecell.sweep:sweep": "Solve a range of deals on all cores.",
    },
}
JOB: Contents = {
    "Commands": {
        "job:show": "Say what a job is for, and how far it has got.",
        "job:export": "Write what a job has finished so far.",
    }
}
