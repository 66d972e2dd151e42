"""Dealer Version 2's additions, against the words of its description."""

import io
import json
import re
import statistics
from collections import Counter
from itertools import permutations

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import (
    Dealing,
    Holding,
    Script,
    ScriptError,
    Seat,
    Strain,
    Vulnerability,
    deal_boards,
    deals,
    job_statistics,
    odds,
    points,
    simulate,
)
from fiftytwo.bridge.conditions.expression import tree_of
from fiftytwo.bridge.conditions.tables import SHAPES
from tests.bridge.script.test_language import BATCH, same, values
from tests.support import ROOT

CASES = ROOT / "tests/bridge/script/cases"
# Each side has every card of two suits, so any solver is done at once.
FIXED = """predeal north SAKQJT98, HAKQJT9  south S765432, H8765432
                   east DAKQJT98, CAKQJT9   produce 1\n"""
NORTH, SOUTH = "n AKQJT98.AKQJT9.. ", "s 765432.8765432.. "
EAST, WEST = "e ..AKQJT98.AKQJT9 ", "w ..765432.8765432 "


def printed(text, **options):
    return "".join(
        Dealing(Script.parse(text, classic=True), default_n=3, seed=1).printout(**options)
    )


def shapes(terms, **options):
    table = tree_of(Script.parse(f"shape{{west, {terms}}}", **options).condition).data[1]
    return {tuple(shape) for shape, chosen in zip(SHAPES, table.values, strict=True) if chosen}


def listed(text):
    return {tuple(map(int, word)) for word in text.split()}


def test_title_and_seed():
    script = Script.load(CASES / "v2-title-seed.dli")
    assert (script.title, script.seed, script.warnings) == ("Strong hands", 5, ())
    found = simulate(script)
    assert found.seed == 5
    assert found.averages[0].mean == pytest.approx(21.13, abs=0.1)
    assert simulate(script, seed=6).seed == 6
    assert Script.parse("seed 0").seed is None


def test_the_words_together(run):
    lines = run("bridge", "deal", CASES / "v2-words.dli", "--seed", 1).stdout.splitlines()
    assert len(lines) == 5
    for line in lines:
        west = re.fullmatch(r" n \S+ e \S+ s \S+ w (\S+) ,\d+", line)[1]
        lengths = list(map(len, west.split(".")))
        assert (sorted(lengths), max(lengths[:2])) == ([2, 3, 3, 5], 5)
        assert points.ltc(west) <= 650


@pytest.mark.parametrize("classic", [False, True])
def test_altcount_10_and_11_settle_the_numbering(classic):
    script = Script.load(CASES / "altcount-11.dlr", classic=classic)
    assert "changes c13" in script.warnings[0].message
    assert simulate(script, seed=1).averages[0].mean == pytest.approx(65, abs=0.3)
    assert values("altcount 2 1 1  altcount 10 1  tens(north)") == values("top2(north)")


def test_version_2_numbers_altcount_rightly_even_for_the_stand_in():
    text = "altcount 9 6.25 425 1.5  c13(north)"
    assert values(text, classic=True) == values(
        "625 * aces(north) + 425 * kings(north) + 150 * queens(north)"
    )


def test_a_condition_that_predeal_swallows_is_warned_of():
    [warning] = Script.load(CASES / "predeal-then-condition.dlr").warnings
    assert (warning.line, "part of the predeal" in warning.message) == (2, True)
    for between in ("condition", "seed 4"):
        script = Script.parse(f"predeal north SAK\n{between}\nspades(south)==3")
        assert odds(script).probability == pytest.approx(0.2956, abs=5e-5)
    assert not Script.parse("predeal north SAK spades(south)==3,\nclubs(east)==1").warnings


@pytest.mark.parametrize(
    ("text", "value"),
    [("6.5", 650), ("12.", 1200), (".25", 25), ("7.0 - 7", 693), ("-0.29", -29),
     ("1.5 * 2.0", 30000), ("score(nv, z3N, 9)", 400), ("score(vul, x4Hx, 8)", -500),
     ("score(nv, z1Sxx, 8)", 720), ("all = 2 none = 3 vulnerable all all * none", 6),
     ("ns = 20 ew = 2 imps(ns) + hcp(ns) + hcp(EW) + ew", 43),
     ("opener = 4 opener west opener", 4), ('title "a" 0 ? 1 : 2', 2)],
)  # fmt: skip
def test_values(text, value):
    assert set(values(text)) == {value}


@pytest.mark.parametrize(
    ("worth", "holdings"),
    {0: "- A AK AKQ AKQ32", 50: "K AQ AKJ AQJ AQJT2", 100: "Q 2 AJ KQ K2 AK2 AQT KQJ AKT9",
     150: "AJT KJT32", 200: "QJ Q2 32 A32 AJ9 KT9 QJT QJ2", 250: "Q32 QT9 Q9876",
     300: "JT9 432 T9876"}.items(),
)  # fmt: skip
def test_ltc(worth, holdings):
    assert {points.ltc(Holding.parse(each)) for each in holdings.split()} == {worth}


def test_ltc_and_dds_in_scripts():
    assert values("ltc(east)") == [points.ltc(deal.east) for deal in BATCH]
    assert values("ltc(east, clubs)") == [points.ltc(deal.east["C"]) for deal in BATCH]
    assert same("dds(west, notrump)", "tricks(west, notrump)")


@pytest.mark.parametrize(
    ("terms", "wanted"),
    [
        ("51+51+", listed("5152 5251")),
        ("5m2s(42)", listed("2245 2254 2425 2452")),
        ("4+s4+h(xx):d>c,h+s==10", listed("4621 4630 5521 5530 6421 6430")),
        ("(3+3+3+2+)", {p for s in listed("4333 4432 5332") for p in permutations(s)}),
        ("5h4cxx", lambda s, h, d, c: h == 5 and c == 4),
        ("5Mxxx", lambda s, h, d, c: 5 in (s, h)),
        ("[24-68]2-xx", lambda s, h, d, c: s in (2, 4, 5, 6, 8) and h <= 2),
        ("7+xxx:h<2 or m<2", lambda s, h, d, c: 7 <= s <= 9 and min(h, d, c) < 2),
        ("(xxxx) - (7+xxx)", lambda *lengths: not 7 <= max(lengths) <= 9),
        ("4Mxxx:M>m,d==3 or s==0", lambda s, h, d, c: 4 in (s, h) and (d == 3 or s == 0)),
        ("5M4m(xx): M + m == 9", lambda s, h, d, c: 5 in (s, h) and 4 in (d, c)),
        ("(4333) - // flat\n 4xxx +\n 4432", listed("3433 3343 3334 4432")),
    ],
)
def test_shapes_in_braces(terms, wanted):
    assert shapes(terms) == ({s for s in SHAPES if wanted(*s)} if callable(wanted) else wanted)


def test_parameters():
    given = {0: "west", 4: "5xxx + x5xx", 9: "and hcp(west) > 9"}
    for text in ("shape($0, $4) $9 // $1", "shape{$0, $4} $9"):
        assert values(text, parameters=given) == values("shape(west, 5xxx + x5xx) and hcp(west)>9")
    assert Script.parse('title "$0"', parameters=given).title == "$0"
    assert "no text is given for $3" in Script.parse("1 $3").warnings[0].message
    with pytest.raises(FiftyTwoError, match=r"no \$10"):
        Script.parse("1", parameters={10: "1"})
    with pytest.raises(ScriptError, match="no file can be included"):
        Script.parse("$1", parameters={1: 'include "a"'}, includes=False)


def test_reports():
    text = FIXED + 'action printrpt("pts", hcp(north), NS, 7), csvrpt(deal, "a,=b"), export(EW)'
    report, row = f" 'pts',20,{NORTH}{SOUTH},7\n", f" {NORTH}{EAST}{SOUTH}{WEST},'a,'=b'\n"
    exported = "-E DAKQJT98,CAKQJT9  -W D765432,C8765432 \n"
    assert printed(text) == report + row + exported
    csv, export = io.BytesIO(), io.BytesIO()
    assert printed(text, csv=csv, export=export) == report
    assert (csv.getvalue().decode(), export.getvalue().decode()) == (row, exported)


def test_trix_and_par():
    text = "action printrpt(trix(east), trix(deal), par(EW), par(NS, ns), par(NS, ew))"
    [board] = deal_boards("vulnerable none", 1, seed=1, analyse=True)
    tricks = [board.tricks[seat, strain] for seat in (Seat.EAST, *Seat) for strain in Strain]
    assert printed(f"produce 1 {text}").startswith(f" {','.join(map(str, tricks))},")
    assert printed(FIXED + text).endswith(",-1510,2210,1510\n")
    assert printed(FIXED + "vulnerable NS " + text).endswith(",-2210,2210,1510\n")


def test_par_without_a_vulnerability_has_none_only_in_version_2():
    assert Script.parse("seed 1 par(NS) > 0").vulnerable is Vulnerability.NONE
    assert Script.parse("par(NS) > 0").vulnerable is None
    assert Script.parse("par(NS) > 0").where("ltc(north) < 7.0").vulnerable is None


def test_sides_and_titles_are_printed():
    assert printed(FIXED + 'title "Wild" action printside(NS)') == (
        "[Wild]\n   1. South               North\n"
        "     7 6 5 4 3 2         A K Q J T 9 8 \n     8 7 6 5 4 3 2       A K Q J T 9 \n"
        "     -                   - \n     -                   - \n\n"
    )
    assert printed("seed 1 action printew") == printed("action printside(EW)")
    assert printed('title "T" produce 21').count("[T]\n") == 3
    assert '[Description "a\\\\"]\n' in printed('title "a\\" action printpbn')


def test_average():
    counts = [points.hcp(deal.north) for deal in deals(n=50, seed=1)]
    assert printed('seed 1 produce 50 action average "pts" hcp(north)') == (
        f"pts: Mean={statistics.mean(counts):10.4f}, Std Dev={statistics.stdev(counts):10.4f}, "
        f"Var={statistics.variance(counts):10.4f}, Sample Size=50\n"
    )


def test_buckets(tmp_path):
    counts = Counter(min(max((points.hcp(d.north) - 15) // 4, -3), 1) for d in deals(n=900, seed=1))
    text = 'produce 900 action bktfreq "b" (hcp(north) - 10, -3, 6, 4)'
    names = {-3: "Low", -2: "   -3", -1: "    1", 0: "    5", 1: "High"}
    rows = "".join(f"{name}\t{counts[at]:8}\n" for at, name in names.items())
    assert printed(text) == f"Frequency b:\n{rows}"
    text += ", bktfreq (hcp(north), 7, 15, 4, ltc(north), 0, 12.0, 6.5)"
    found = simulate(text, seed=1, job=tmp_path / "job")
    line, grid = found.frequencies
    assert (line[1], line.rows()[2], line.to_json()["values"]) == (counts[-1], "1..4", [-3, 1, 5])
    assert grid[11, 0] + grid[11, 650] == counts[-1]
    assert job_statistics(tmp_path / "job").to_json() == found.to_json()


def test_evalcontract():
    # Undoubled, thirteen tricks score 260 here, 710 in game and 2210 in a grand slam.
    assert printed(FIXED + "action evalcontract(NS, z1Sx, vul)") == (
        "\nContract  1Sx V by  NS Average Result =  1360.00, Made pct=  100.00, Fail pct=    0.00\n"
        "Missed Game_pct=  100.00, Missed Slam_pct=  100.00, "
        "Missed Game Imps/board=   10.00, Missed Slam Imps/board=   18.00\n"
    )
    found = simulate(FIXED + "action evalcontract(EW, x3N, nv)")
    assert [each.mean for each in found.averages] == [-450, 0, 100, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("1 ? 2 : 3 ? 4 : 5", r"Version 2 reads \(a \? b : c\)"),
        ("3 * 3 / 2", r"a \* \(b / c\)"),
        ("vulnerable both", "write 'all'"),
        ("vulnerable ns par(NS)", "nobody is vulnerable"),
    ],
)
def test_where_the_dialects_differ_only_a_script_for_version_2_is_warned(text, advice, tmp_path):
    assert not Script.parse(text).warnings
    (tmp_path / "a.dli").write_text(text)
    for script in (Script.parse(f"seed 1 {text}"), Script.load(tmp_path / "a.dli")):
        [warning] = script.warnings
        assert re.search(advice, warning.message)
        assert repr(script) == repr(Script.parse(text))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("ltc(north) + ltc(south) < 14", "mean 14.0"),
        ("seed 1 hcp(north) < 14.5", "1450, which 'hcp.north.' never reaches"),
        ("hcp(north) * 1.5", "1.5 stands for 150"),
        ("seed 1 cccc(north) > 0.29", "cuts it to 28"),
        ("shape{north, 4333 + 4433}", "no hand"),
        ("shape{north, xxxx:s!=h}", "drops"),
    ],
)
def test_traps(text, advice):
    [warning] = Script.parse(text).warnings
    assert re.search(advice, warning.message)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("opc(NS) > 26.0", r"opc\(\) cannot be used"),
        ("usereval(1, NS, 0)", r"usereval\(\) cannot be used"),
        ("trix(north) > 3", "use dds"),
        ("shape{north, any 4333}", "brackets take"),
        ("shape{north, 4333+ 4432}", "blank on both sides"),
        ("shape{north, 5M4hxx}", "one suit twice"),
        ("shape{north, xxxx:hcp(north)>3}", "only about s, h"),
        ("shape{north, xxxx:1<s<4}", "do not chain"),
        ("shape{nrth, 4333}", "not a seat"),
        ("shape{north, 4333", "never closed"),
        ("hcp($1)", r"no text is given for \$1"),
        ("1.234", "two places"),
        ("title Slams", 'like title "Slams"'),
        ("action printside(north)", "a side"),
        ("action evalcontract(NS, x3N)", "side, contract, nv or vul"),
        ("action printrpt(spades)", "a seat, a side"),
        ("action bktfreq(1, 0, 5, 0)", "size above zero"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(ScriptError, match=cause):
        Script.parse(text)


def test_each_word_that_bbo_lacks_is_listed():
    lacking = ['title "a"', "seed 1", "opener west", "all = 1", "a = 1.5", "b = ltc(north)",
               "c = dds(north, clubs)", "d = score(nv, z3N, 9)", "e = score(nv, x3Nx, 9)",
               "f = shape{north, 4333}", "$1", "altcount 9 1", "action printrpt(1),", "csvrpt(1),",
               "export(north),", "printside(NS),", "bktfreq(1, 0, 1, 1),",
               "evalcontract(NS, x3N, nv)"]  # fmt: skip
    found = Script.parse("\n".join(lacking)).not_on_bbo
    assert [remark.line for remark in found] == list(range(1, len(lacking) + 1))


def test_the_stand_in_takes_version_2s_flags(run, tmp_path):
    script = "produce 2 condition hcp($1) > $0 action csvrpt(hcp(west)), export(north)"
    flags = ["-1", "west", "--param", "0=21", "-W", "SAK,HAK", "-T", "Big", "-X", "x", "-s", 1]
    for csv in ("c", "c", "w:d", "w:d"):
        done = run("dealer", *flags, "-C", csv, input=script)
    assert done.stdout.startswith("Big\nGenerated")
    rows = (tmp_path / "d").read_text().split()
    assert (len(rows), min(map(int, rows)) > 21) == (2, True)
    assert (tmp_path / "c").read_text().split() == rows * 2
    hand = (tmp_path / "x").read_text().splitlines()[1]
    again = run("dealer", *hand.split(), "-vp1", input="action export(north)")
    assert again.stdout == hand + "\n"


def test_the_classic_swaps_keep_their_flags(run):
    def output(*flags, script="action printoneline"):
        return run("dealer", "-vs1", "-p6", *flags, input=script).stdout

    assert output("-x", 3) == output("-3") != output()
    assert output("--v2", "-2", "printoneline", script="action $2") == output()
    assert output("-p1", "-P", 1, script=FIXED + "action printrpt(par(NS))") == " 2210\n"


def test_the_bridge_commands_take_parameters(run, tmp_path):
    (tmp_path / "a.dls").write_text('title "Aces" hascard($0, AS) action csvrpt(aces($0, spades))')
    given = ["a.dls", "--param", "0=east"]
    assert json.loads(run("bridge", "odds", *given, "--json").stdout)["fraction"] == "1/4"
    assert "no errors, no warnings" in run("bridge", "check", *given).stdout
    assert "use --param" in run("bridge", "check", "a.dls", status=2).stderr
    assert run("bridge", "deal", *given, "-n", 2, "--swaps", 2, "--csvrpt", "c").stdout == ""
    assert (tmp_path / "c").read_text() == " 1\n 1\n"
    assert '[Event "Aces"]' in run("bridge", "deal", *given, "--format", "pbn").stdout
