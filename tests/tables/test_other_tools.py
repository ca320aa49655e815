"""Tables mean here what they mean in the program that wrote them."""

import json
import shutil
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from support import FIXTURES, failure, rules, write

import interpreter as rulewright

FILES = FIXTURES / "other-tools"


def imported(*names):
    found = rulewright.import_tables([FILES / name for name in names])
    return rulewright.load(write("made.yaml", found.text))


def from_text(name, text):
    return rulewright.load(write("made.yaml", rulewright.import_tables(name, text).text))


def rolled(ruleset, table, *faces):
    result = rulewright.roll_table(ruleset, table, rolls=faces)
    assert result.rolls == list(faces)
    return ", ".join(map(str, result.cells.values()))


def foundry(formula, *results):
    rows = [{"range": list(span), "text": text} for span, text in results or [((-99, 999), "x")]]
    return json.dumps({"name": "t", "formula": formula, "results": rows})


def chances(dice):
    return {one.value: float(one.p) for one in rulewright.dice_odds(dice).outputs["total"]}


def by_counting(total, *sides):
    totals = Counter(total(*faces) for faces in product(*(range(1, one + 1) for one in sides)))
    return {value: pytest.approx(count / totals.total(), abs=1e-9) for value, count in totals.items()}


@pytest.mark.parametrize(
    ("files", "table", "faces", "result"),
    [
        (["List.md"], "meeting", [1, 2], "newt"),
        (["Marsh.md"], "meeting", [1, 2], "newt"),
        (["Folk.md"], "meeting", [1, 2], "cook"),
        (["Count.md"], "hoard", [1, 3, 1, 2, 2], "jet, opal, opal"),
        (["flat-66.md"], "t", [7], "a"),
        (["obsidian-dice.md"], "t", [2, 1, 1, 4], "5 bats"),
        (["obsidian-dice.md"], "t", [3, 5, 6, 1, 4], "2 cats"),
        (["obsidian-dice.md"], "t", [4, 1], "3 gnats"),
        (["blank-formula.json"], "t", [3], "a"),
        (["pack-outer.json", "pack-gems.json"], "outer", [1, 2], "opal"),
        (["pack-outer.json", "pack-gems.json"], "outer", [2], "Leek"),
        (["exported-outer.json", "exported-gems.json"], "outer", [1, 1], "A purse of jet"),
        (["fear.json"], "fear", [6, 4, 1], "shaken"),
        (["overlapping.json"], "loot", [1], "coins; gem"),
        (["overlapping.json"], "loot", [4], "coins; map"),
        (["percent-weights.xlsx"], "percent_weights", [26], "ox"),
        (["../libreoffice/percentages.xlsx"], "who", [26], "ox"),
        (["decimal-comma.csv"], "decimal_comma", [1], "Crows on the roof, 1200, 3/2"),
    ],
)
def test_a_table_gives_what_it_gave_there(files, table, faces, result):
    assert rolled(imported(*files), table, *faces) == result


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("hoard.csv", "add up to 115%"),
        ("thousands.csv", "thousands.csv:2:1: '1.200' could be 1200 or 1.2"),
        ("date-in-cell.xlsx", "is a date"),
        ("../libreoffice/dates.xlsx", "is a date"),
    ],
)
def test_what_can_not_be_settled_stops_the_import(name, told):
    assert told in failure(imported, name)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("d2;a;b\n1;1.200;1,5\n2;3;2", [1200, Fraction(3, 2)]),
        ("d2;a;b\n1;1.200;1.5\n2;3;2", [Fraction(6, 5), Fraction(3, 2)]),
        ('d2,a,b\n1,"1,200",1.125\n2,3,2', [1200, Fraction(9, 8)]),
        ("d2;a;b\n1;1.234,5;1.000.000\n2;3;2", [Fraction(2469, 2), 10**6]),
    ],
)
def test_the_whole_file_says_what_a_comma_and_a_point_mean(text, values):
    assert list(from_text("t.csv", text).program.tables["t"].rows[0].value.values()) == values
    write("t.csv", text)
    kept = rules("tables: {t: {file: t.csv, columns: {a: number, b: number}}}")
    assert list(kept.program.tables["t"].rows[0].value.values()) == values


def test_percentages_may_be_rounded():
    assert str(from_text("t.csv", "Item,Chance\na,33%\nb,33%\nc,33%").program.tables["t"].roll) == "1d99"


def test_a_table_reads_the_sheet_of_its_own_name():
    shutil.copy(FIXTURES / "libreoffice" / "two-sheets.xlsx", "one.xlsx")
    tables = rules("""
        tables:
          moods: {file: one.xlsx, columns: {bonus: number}}
          loot: {file: one.xlsx, roll: 1d6, columns: {item: text, weight: number}}
    """).program.tables
    assert (tables["moods"].keys.labels, tables["loot"].rows[1].value) == (
        ["calm", "cross"],
        {"item": "lamp", "weight": 1200},
    )
    assert "Call one of them 'other'" in failure(
        rules, "tables: {other: {file: one.xlsx, columns: {item: text}}}"
    )


def once(first, second):
    return first + second * (first == 6)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1d6xo", by_counting(once, 6, 6)),
        ("2d6xo", by_counting(lambda a, b, c, d: once(a, b) + once(c, d), 6, 6, 6, 6)),
        ("{1d6,1d6}kh", by_counting(max, 6, 6)),
        ("{1d4, 1d8}kl + 1", by_counting(lambda a, b: min(a, b) + 1, 4, 8)),
        ("ceil(1d6/2)", by_counting(lambda a: -(-a // 2), 6)),
        ("round((1d6+1)/2)", by_counting(lambda a: int((a + 1) / 2 + 0.5), 6)),
        ("3d6 + @abilities.wis.mod", by_counting(lambda *faces: sum(faces), 6, 6, 6)),
    ],
)
def test_a_foundry_formula_keeps_its_odds(formula, expected):
    assert chances(rulewright.import_tables("t.json", foundry(formula)).tables[0]["roll"]) == expected


@pytest.mark.parametrize("formula", ["2d6xkh", "(@level)d6", "{1d4,1d6,1d8}kh2", "1d6*@mod"])
def test_dice_are_never_swapped_for_a_guess(formula):
    assert "no dice here with the same odds" in failure(rulewright.import_tables, "t.json", foundry(formula))


def test_in_a_gap_foundry_rolls_again():
    assert rolled(from_text("t.json", foundry("1d6", ((1, 2), "a"), ((5, 6), "b"))), "t", 3, 4, 6) == "b"


def test_in_dice_roller_a_die_explodes_once():
    note = "| dice: 1d6! | What |\n|---|---|\n| 1-12 | x |\n"
    assert chances(rulewright.import_tables("t.md", note).tables[0]["roll"]) == by_counting(once, 6, 6)


def test_markdown_is_written_as_dice_roller_reads_it():
    def export(name):
        return rulewright.export_table(FILES / "to-obsidian.yaml", name, "md")

    def keys(name):
        return [line.split("|")[1].strip() for line in export(name).data.decode().splitlines() if "|" in line]

    assert keys("open") == ["dice: 2d6", "---", "2-4", "5-9", "10-12"]
    assert sorted(keys("many")[2:]) == ["1", "2", "3", "4"]
    assert (keys("digits")[0], keys("plain")[0]) == ("dice: 1d66%", "dice: 2d6")
    assert any("link to a column" in warning for warning in export("top").warnings)


@pytest.mark.parametrize(
    "dice", ["1d6!", "2d6ro1", "4d6kh3", "5d10cs>=8", "1d(66)", "d66", "min(1d6!, 12)", "(1d4+1)*10"]
)
def test_dice_come_back_from_dice_roller_with_the_same_odds(dice):
    ruleset = rules(f"tables: {{t: {{roll: '{dice}', rows: {{0-10: a, 11+: b}}}}}}")
    back = rulewright.import_tables("t.md", rulewright.export_table(ruleset, "t", "md").data)
    assert chances(back.tables[0]["roll"]) == chances(dice)


@pytest.mark.parametrize("format", ["md", "foundry", "csv"])
def test_no_terminal_code_goes_out_or_comes_in(format):
    ruleset = rules('tables: {t: {about: "\\e[31mred\\e]0;x\\a", roll: 1d2, rows: {1: "\\e[2Ja", 2: b}}}')
    data = rulewright.export_table(ruleset, "t", format).data
    assert b"\x1b" not in data and b"u001b" not in data
    assert rolled(from_text("t.csv", "d2,What\n1,\x1b[1;31mred\x1b[0m\n2,b"), "t", 1) == "red"
    assert rolled(from_text("t.json", foundry("1d1", ((1, 1), "\x1b[31mred"))), "t", 1) == "red"
