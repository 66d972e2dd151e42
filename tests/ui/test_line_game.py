import io
import json
import re
import subprocess

import pytest

from fiftytwo.freecell import Game, Rules, SavedGames, Session, deal, solve, write_notation
from fiftytwo.freecell.rules.drawing import draw_board
from fiftytwo.ui.line_game import LineGame
from tests.freecell.tables import LOSING_MOVES, alternating, table, winning_turns
from tests.support import FIFTYTWO, limited, peer

WIN = "Congrats! You win!\n"
CLASSIC = Rules(relaxed=True, autoplay=False)


def script(turns):
    return "".join(f"{turn.move.card} {turn.move.target}\n" for turn in turns)


@pytest.fixture
def typed(monkeypatch, capsys):
    """Play some lines in this process; gives the session and what followed the first board."""

    def typed(*lines, game=None):
        session = Session(game or 617, new=True)
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        LineGame(session).run()
        session.close()
        return session, capsys.readouterr().out.split("or help.\n")[1]

    return typed


def test_the_board_has_cells_left_foundations_right_and_eight_columns():
    assert draw_board(table("KS QH", "", "KH", cells="KD - -")) == (
        "Cells: [KD] [--] [--]        Foundations: [JH] [KC] [QD] [QS]\n"
        "\n"
        "    1       2       3       4       5       6       7       8\n"
        "   KS              KH\n"
        "   QH"
    )


def test_a_classic_game_is_won_with_every_card_home(run):
    turns = winning_turns(1, CLASSIC)
    output = run("freecell", "play", 1, "--classic", input=script(turns)).stdout
    assert output.startswith("FreeCell, deal 1 (relaxed, no auto-play)\n")
    assert output.count("Foundations:") == len(turns) + 1
    assert "Sent home" not in output
    assert "[KH] [KC] [KD] [KS]" in output
    assert output.endswith(WIN)


def test_a_classic_game_is_won_with_four_columns(run, tmp_path):
    runs = [alternating(*suits) for suits in ["SH", "HS", "CD", "DC"]]
    (tmp_path / "end.txt").write_text(str(table("KS", *runs[1:], runs[0][3:])))
    assert WIN not in run("freecell", "play", "end.txt", "--classic", input="AH cell\n").stdout
    output = run("freecell", "play", "end.txt", "--classic", "--new", input="QH 1\n").stdout
    assert "Foundations: [--] [--] [--] [--]" in output.split("QH and eleven more to column 1.")[1]
    assert output.endswith(WIN)
    refused = run("freecell", "play", "end.txt", "--no-autoplay", "--cells", 0, input="QH 1\n")
    assert "run of 12, but only 8 can move" in refused.stdout


def test_a_win_is_counted_and_its_export_verifies(run, tmp_path):
    assert run("freecell", "play", 617, input=script(winning_turns(617))).stdout.endswith(WIN)
    assert re.search(r"Won +1 of 1 \(100%\) +0\n", run("freecell", "stats").stdout)
    stats = json.loads(run("freecell", "stats", "--json").stdout)
    assert (stats["unassisted"]["streak"], stats["unassisted"]["fastest"]["deal"]) == (1, 617)
    run("freecell", "export", "-o", "game.txt")
    run("freecell", "verify", 617, "game.txt")
    run("freecell", "verify", "-", "game.txt", input=run("freecell", "export", "--board").stdout)
    assert "already exists" in run("freecell", "export", "-o", "game.txt", status=2).stderr


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("7D", "7D is buried under TD"),
        ("JD 3", "JD cannot go on KC: ranks must go down by one."),
        ("JD home", "JD cannot go home before AD"),
        ("2h", "If you meant standard notation, type play 2h."),
        ("JD 9", "'9' is not a place"),
        ("hlep", "did you mean 'help'?"),
        ("undo", "There is nothing to undo."),
        ("undo 3", "Undo takes nothing after it"),
        ("new 0", "Deals are numbered 1 to 8589934591"),
        ("new ²", "is not the number of a deal"),
        ("resume", "There is no game to go back to"),
        ("resume " + "9" * 25, "There is no saved game"),
        ("finish", "still in the way"),
        ("rewind", "can still be won"),
        ("export no/such/file", "there is no folder"),
        ("export ~nobody-at-all/file", "there is no folder"),
        ("export a\0b", "Cannot write"),
        ("\x1b[2J", r"'\x1b[2J' is not a move"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(typed, line, answer):
    session, output = typed(line)
    assert answer in output
    assert "Cells:" not in output
    assert (session.game.position, session.game.assisted) == (deal(617), False)


def test_undo_redo_restart_and_quit(typed):
    session, output = typed("JD", "ks", "undo", "REDO", "restart", "redo", "quit", "KC")
    assert output.count("Cells:") == 6
    assert [str(turn) for turn in session.game.turns] == ["JD to cell a"]


def test_rules_and_help(typed):
    _, output = typed("rules", "help", game=Game.numbered(1, Rules(1, relaxed=True)))
    assert "has 1 cell." in output
    assert "any length" in " ".join(output.split())
    assert "rewind" in output


@pytest.mark.parametrize("command", ["shuffle", "hint", "watch", "compare", "verdict", "stats"])
def test_which_commands_count_as_help(typed, command):
    typed("4H", command)
    assert SavedGames().records()[0].assisted == (command not in ("verdict", "stats"))


def test_new_gives_the_game_up_and_resume_takes_it_back(typed):
    session, output = typed("JD", "new #1,000", "stats", "resume")
    assert "FreeCell, deal 1000\n" in output
    assert "given up: deal 617" in output
    assert (session.game.number, session.game.move_count) == (617, 1)
    assert [record.outcome for record in SavedGames().records()] == ["unfinished"]


def test_rewind_names_the_losing_move(typed):
    session, output = typed(*LOSING_MOVES, "verdict", "rewind", "verdict")
    assert re.search(
        r"(?s)no longer be won.*Move 3, KC to cell c, lost the game.*can still be won", output
    )
    assert (session.game.move_count, session.game.assisted) == (2, True)


def test_watch_steps_then_compares_and_leaves_the_game_alone(typed):
    session, output = typed("4H", "watch", "", "stop", "watch", "all")
    assert (output.count("Move 1 of"), output.count("Move 2 of")) == (2, 1)
    assert re.search(r"You: 1 move so far +The solver: \d\d moves\n\n  1  4H to cell a", output)
    assert session.game.move_count == 1


def test_a_decided_game_finishes_itself_unless_nothing_is_automatic(typed):
    # Auto-play holds the KH back for the QS beneath it, though nothing can go wrong.
    assert WIN in typed("KS", game=Game(table("QS KH KS")))[1]
    assert WIN not in typed("KS", game=Game(table("QS KS"), autoplay=False))[1]
    assert WIN in typed("KS", "finish", game=Game(table("QS KS"), autoplay=False))[1]


def test_an_unfinished_game_is_offered_back_with_its_history(run):
    run("freecell", "play", 617, input="JD\nKS\n")
    assert "Resume it?" not in run("freecell", "play", 1).stdout
    assert "Resume it?" not in run("freecell", "play", "--cells", 3).stdout
    output = run("freecell", "play", input="y\nundo\n").stdout
    assert "You left deal 617 after 2 moves" in output
    assert "Took back KS to cell b." in output
    output = run("freecell", "play", "--resume", input="redo").stdout
    assert output.startswith("FreeCell, deal 617\n")
    assert "Made KS to cell b again." in output
    run("freecell", "play", input="n\n")
    assert "no such unfinished game" in run("freecell", "play", "--resume", status=2).stderr
    assert "[JD] [KS]" in run("freecell", "play", "--game", 1).stdout


def test_a_script_is_not_thrown_by_the_offer(run):
    run("freecell", "play", 617, input="JD\n")
    assert "[KS] [--]" in run("freecell", "play", 617, input="KS\n").stdout
    assert [record.outcome for record in SavedGames().records()] == ["unfinished"] * 2


def test_a_full_disk_gives_one_warning_and_play_goes_on(run):
    no_room = limited(FSIZE=0)
    run("freecell", "play", 1, input="6S\n")
    done = run("freecell", "play", 617, input=script(winning_turns(617)), preexec_fn=no_room)
    assert done.stdout.endswith(WIN)
    assert done.stderr.count("warning: cannot save to") == 1
    assert [record.deal for record in SavedGames().records()] == [1]


def test_a_damaged_database_is_reported_and_play_goes_on(run):
    path = SavedGames().path
    path.parent.mkdir()
    path.write_text("my shopping list")
    done = run("freecell", "play", 617, input="JD\n")
    assert "[JD]" in done.stdout
    assert done.stderr.count("is damaged") == 1
    assert "is damaged" in run("freecell", "stats", status=2).stderr
    assert path.read_text() == "my shopping list"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play 0", "1 to 8589934591"),
        ("play nothing.txt", "nothing.txt"),
        ("play --cells 9", "0 to 8 cells"),
        ("play 5 --difficulty easy", "cannot be used together"),
        ("show 8589934592", "1 to 8589934591"),
        ("play -1", "two jokes"),
        ("show --table -2", "two jokes"),
        ("play --variant forecell --cells 2", "cannot be played with 2 cells"),
        ("show x", "'x' is not the number of a deal"),
        ("export", "no saved game"),
    ],
)
def test_bad_arguments(run, arguments, reason):
    assert reason in run("freecell", *arguments.split(), status=2).stderr


def test_show_prints_what_the_peer_prints(run):
    theirs = subprocess.check_output(
        [peer("make-microsoft-freecell-board"), "-t", "617"], text=True
    )
    assert run("freecell", "show", 617).stdout == theirs


def test_a_closed_pipe_is_quiet_and_the_game_is_kept():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([FIFTYTWO, "freecell", "play", "617"], **pipes) as game:
        game.stdin.write(b"JD\n")
        game.stdin.flush()
        assert any(b"JD to cell a" in line for line in game.stdout)
        game.stdout.close()
        game.stdin.write(b"rules\n" * 200)
        game.stdin.close()
        assert game.stderr.read() == b""
    assert SavedGames().load(1).move_count == 1


def test_after_a_win_the_game_can_be_compared_and_another_dealt(typed):
    moves = script(winning_turns(1941)).splitlines()
    session, output = typed(*moves, "compare", "next", game=Game(1941))
    assert f"{WIN}You and the solver" in output
    assert f"You: {len(moves)} moves  " in output
    assert (session.game.number, SavedGames().records()[0].moves) == (1942, len(moves))


def test_the_classic_game_ends_at_a_win_and_ignores_settings(run, tmp_path):
    run("freecell", "settings", "variant", "seahaven")
    assert run("freecell", "play", 1).stdout.startswith("Seahaven Towers, deal 1\n")
    assert run("freecell", "play", 1, "--classic").stdout.startswith("FreeCell, deal 1 (")
    (tmp_path / "end.txt").write_text("Column 1: QS KS")
    output = run("freecell", "play", "end.txt", "--classic", input="KS 0\nQS 0\nKS\nrules").stdout
    assert output.endswith(WIN)


def test_it_says_when_no_move_is_left_and_when_finish_will_do(typed):
    assert typed(*LOSING_MOVES[:3])[1].count("No move is left") == 0
    assert "No move is left. Type undo" in typed("1a", game=Game.numbered(1, Rules(1)))[1]
    assert "finish sends" in typed("KS", game=Game(table("QS KS"), autoplay=False))[1]


def test_the_board_is_drawn_on_request_and_a_pause_ends_at_the_next_line(typed):
    session, output = typed("board", "", "pause", "JD")
    assert (output.count("Cells:"), session.is_paused, session.game.move_count) == (2, False, 1)


def test_notation_is_typed_and_only_then_is_a_small_card_a_move(typed):
    session, _ = typed("6c", "1b 2c", "undo", "2d", "4H")
    assert [str(turn) for turn in session.game.turns] == [
        "6C to cell a",
        "JD to cell b",
        "KS to cell d",
        "4H to cell c",
    ]


@pytest.mark.parametrize("variant", ["freecell", "seahaven"])
def test_a_whole_solution_is_typed_a_move_to_a_line(typed, variant):
    start = deal(5, variant=variant)
    first, *rest = write_notation(start, solve(start).moves).split()
    assert typed(f"play {first}", *rest, game=Game(start))[1].endswith(WIN)


def test_a_variants_export_verifies_and_is_stepped_through(run):
    moves = script(winning_turns(5, Rules(variant="eight-off")))
    assert run("freecell", "play", 5, "--variant", "Eight Off", input=moves).stdout.endswith(WIN)
    run("freecell", "export", "-o", "game.txt")
    run("freecell", "verify", 5, "game.txt", "--variant", "eight-off")
    output = run("freecell", "play", "--replay", "game.txt", input="\n\n\nback\ntake\n").stdout
    assert re.findall(r"Move (\d) of", output) == list("1232")
    assert [(game.deal, game.moves) for game in SavedGames().records()][1:] == [(5, 2)]
