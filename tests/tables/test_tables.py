import datetime
import shutil
from pathlib import Path

import openpyxl
import pytest
from support import FIXTURES, copy_skirmish, failure, imported, rules, write

from interpreter.tables.files import lay_out


def readings(document):
    return [
        (table["roll"], [(row["low"], row["high"], *row["cells"].values()) for row in table["rows"]])
        for table in document["tables"]
    ]


@pytest.mark.parametrize(
    ("file", "roll", "rows", "warning"),
    [
        ("dashes.md", "1d100", [(1, 50, "Crows"), (51, 96, "A red | grey sky"), (97, 100, "Two suns")], None),
        ("obsidian.md", "1d4-3", [(-2, -1, "Sour"), (0, 0, "Flat"), (1, None, "Merry")], None),
        (
            "side-by-side.md",
            "1d6",
            [(n, n, find) for n, find in enumerate(["Rope", "Salt", "Nail", "Lamp", "Bell", "Key"], 1)],
            None,
        ),
        (
            "semicolons.csv",
            "1d10",
            [(1, 5, 2, "Éraflure"), (6, 9, 4, "Coupure; nette"), (10, 10, 7, "Doigt brisé")],
            None,
        ),
        ("two-columns.csv", "1d6", [(1, 3, "Miss"), (4, 5, "Graze"), (6, 6, "=SUM(1,2)")], None),
        ("weights.csv", "1d4", [(1, 3, "Rats"), (4, 4, "Wolf")], None),
        ("overlap.csv", "1d6", [(1, 4, "Rats"), (4, 6, "Wolf")], "lines 2 and 3 overlap at 4"),
        ("gap.csv", "1d6", [(1, 2, "Rats"), (4, 6, "Wolf")], "no row has 3"),
        ("d66.csv", "1d66", [(11, 16, "Fog"), (21, 36, "Rain"), (41, 66, "Sun")], None),
        ("pasted.txt", "1d4", [(1, 1, "A pedlar"), (2, 2, "A tax collector"), (3, 4, "Nobody")], None),
        ("foundry-v11.json", "1d6", [(1, 5, "Sun"), (6, 6, "Hail")], None),
        ("string-results.json", "1d3", [(1, 1, "Apple"), (2, 2, "Bread"), (3, 3, "Cheese")], None),
        ("flat-d66.json", "1d(66)", [(1, 33, "Low"), (34, 66, "High")], None),
        ("description-line.txt", "1d2", [(1, 1, "Asleep."), (2, 2, "Awake.")], None),
        (
            "items-start-with-numbers.txt",
            "1d3",
            [(1, 1, "50 archers."), (2, 2, "100 archers."), (3, 3, "Nobody.")],
            None,
        ),
        (
            "some-numbers-lost.txt",
            "1d6",
            [(1, 1, "nail."), (2, 3, "soot."), (4, 4, "cork."), (5, 5, "twine."), (6, 6, "bone.")],
            "have no number",
        ),
        (
            "keys-last.csv",
            "1d20",
            [(1, 8, -1, "Crows"), (9, 19, 0, "Nothing"), (20, 20, 3, "Two suns")],
            None,
        ),
    ],
)
def test_tables_as_people_keep_them(cli, file, roll, rows, warning):
    document = imported(cli, FIXTURES / "tables" / file)
    assert readings(document) == [(roll, rows)]
    assert [warning in told for told in document["warnings"]] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("t.csv", "1-3,Rats\n4,Wolf"),
        ("t.csv", "sep=;\nW4;Tier\n1-3;Rats\n4;Wolf"),
        ("t.csv", ",,\n,Roll (d4),Beast,\n,01–03,Rats,\n,4.0,Wolf,\n"),
        ("t.csv", 'Beast,d4\nRats,"=""1-3"""\nWolf,4'),
        ("t.csv", "Beast,Weight\nRats,3\nWolf,1"),
        ("t.csv", "d4,Beast\n1-3,Rats\nd4,Beast\n4,Wolf"),
        ("t.tsv", "From\tTo\tBeast\n1\t3\tRats\n4\t4\tWolf"),
        ("t.txt", "d4\tBeast\n1 - 3\tRats\n4\tWolf"),
        ("t.txt", "1-3 Rats\n\n4 Wolf"),
        ("t.txt", "Beasts\n1–3: Rats\n4) Wolf"),
        ("t.md", "> d4 | Beast\n> ---|---\n> 1-3 | [[Vermin|Rats]]\n> 4 | **[Wolf](wolf.md)**"),
        (
            "t.md",
            "---\ntags: x\n---\n| | |\n|-|-|\n| `dice: d4` | Beast |\n| 1-3 | Rats |\n| 4 | Wolf |\n^beasts",
        ),
        ("t.md", "Each deals 2d6.\n\n|Roll|Beast|\n|-|-|\n|1-3|Rats|\n|4|Wolf|"),
        ("t.json", '{"results": [{"text": "Wolf", "range": [4, 4]}, {"text": "Rats", "range": [1, 3]}]}'),
        ("t.md", "|d4|Beast|\n|-|-|\n|1-3|Rats|\n|4|Wolf|\nThey bite.\nThey flee.\nThey return."),
        ("t.md", "|-|-|\n|-|-|\n|1-3|Rats|\n|-|-|\n|4|Wolf|\n|-|-|"),
        ("t.txt", "```\n1-3 Rats\n4 Wolf\n```"),
        ("t.txt", "1-3\nRats\n\n4\nWolf"),
        ("t.txt", "1d4 Beast\n1-3 Rats\n1d4 Beast\n4 Wolf"),
        ("t.txt", "1d4 Beast 1d4 Beast\n1-3 Rats 4 Wolf"),
        ("t.md", "Roll 1d4:\n\n- 1-3. Rats\n- 4. Wolf"),
        (
            "t.yml",
            "name: T\nformula: ''\nresults:\n- {text: Rats, weight: 3}\n- {text: '@UUID[Actor.x]{Wolf}'}",
        ),
        (
            "t.json",
            '{\n\t"formula": "d4", "img": "\\ud83d\\ude00", "results": [{"text": "Rats", "range": [1, 3]}, {"text": "Wolf", "range": [4, 4]}]}',
        ),
    ],
)
def test_other_ways_to_keep_the_same_table(cli, file, text):
    document = imported(cli, write(file, text))
    assert (readings(document), document["warnings"]) == ([("1d4", [(1, 3, "Rats"), (4, 4, "Wolf")])], [])


@pytest.mark.parametrize(
    ("text", "roll", "warning"),
    [
        ("2-6,Rats\n7-12,Wolf", "2d6", "2d6 is guessed"),
        ("d100,Beast\n00-49,Rats\n50-99,Wolf", "1d100-1", "run from 0 to 99"),
        ("Giant rats\nA bear\n2 goblins\nAn ogre", "1d4", "numbered in order"),
        ("- Giant rats\n- 2 goblins\n- An ogre", "1d3", "numbered in order"),
        ("1. Rats\n2. Bats\nRoll again at night.", "1d2", "joined to the row above"),
        ("Rats\nWolf, grey\nBear", "1d3", "numbered in order"),
        ("d2,Beast\n1,Rats\n,in a swarm\n2,Wolf", "1d2", "joined to the row above"),
        ("d2,Beast\n1,Rats\n1,Bats\n2,Wolf", "1d2", "Their cells are joined"),
        ("d2,Beast\n1,Rats\n2,Wolf\nSee page 4,", "1d2", "left out"),
        ("d2,Size,Beast\n,feet,\n1,1.0,Rats\n2,5,Wolf", "1d2", "more of the header"),
        ("d3,Size\n1,1\n2,#DIV/0!\n3,4", "1d3", "whole column is read as text"),
        ("d2,Beast\n--,Ghost\n1,Rats\n2,Wolf", "1d2", "a dash for its key"),
        ("1 Rats, who stay for\n24 hours\n2 Wolf", "1d2", "24 is out of order"),
        ("d2,Beast\n1,Rats\n2,Wolf\n3,Bear", "1d2", "can't roll 3"),
    ],
)
def test_a_guess_is_never_silent(cli, text, roll, warning):
    document = imported(cli, write("t.csv", text))
    assert document["tables"][0]["roll"] == roll
    assert [warning in told for told in document["warnings"]] == [True]


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ((FIXTURES / "tables/excel-dates.csv").read_text(), 2, "is a date"),
        ("d6,Beast\n1,Rats\n2026-02-06,Wolf", 3, "is a date"),
        ("d6,Beast\n1,Rats\n46059,Wolf", 3, "is a date"),
        ("d6,Beast\n1,Rats\n2,Bats\n3-x,Wolf", 4, "not a number or a range"),
        ("d6,Beast\n1,Rats\n2,Bats\n6-3,Wolf", 4, "runs backwards"),
        ("d2,Beast\n1,Rats\n2,Wolf, grey", 3, "more cells than the header"),
        ('d2,Beast\n1,"Rats\n2,Wolf', 2, "never closed"),
        ("<table><tr><td>1</td><td>Rats</td></tr></table>", 1, "This is HTML"),
        ("Beast,Weight\nRats,\nWolf,3\nBear,1", 2, "A weight is a whole number"),
        ("Weight,Beast\nsome,Rats\n3,Wolf\n1,Bear", 2, "A weight is a whole number"),
        ("d4,Beast\nl,Rats\n2,Bats\n3-4,Wolf", 2, "not a number or a range"),
        ("", 1, "no table here"),
    ],
)
def test_what_cannot_be_read_names_its_line_and_cause(cli, text, line, told):
    error = cli(f"table import {write('t.csv', text)} --json", 1).json["errors"][0]
    assert (error["line"], told in error["message"]) == (line, True)


def test_a_note_may_hold_many_tables(cli):
    write(
        "t.md",
        "# Sky\n\n|d2|Sky|\n|-|-|\n|1|Sun|\n|2|Rain|\n\n## Prices\n\n|Item|Cost|\n|-|-|\n|Rope|1|\n\n## Sky\n\n|d2|Size|d4|Hue|\n|-|-|-|-|\n|1-2|Big|1-4|Red|",
    )
    document = imported(cli, "t.md")
    assert [(table["name"], table["roll"]) for table in document["tables"]] == [
        ("sky", "1d2"),
        ("sky_size", "1d2"),
        ("sky_hue", "1d4"),
    ]
    assert "'Prices' is left out" in document["warnings"][0]


def test_odds_in_words_are_keys_and_not_weights(cli):
    document = imported(cli, write("t.csv", "Odds,Answer\nUnlikely,No\nLikely,Yes"))
    assert [row["key"] for row in document["tables"][0]["rows"]] == ["Unlikely", "Likely"]


def test_halves_need_no_header(cli):
    document = imported(cli, write("t.csv", "1,Rats,3,Bear\n2,Wolf,4-6,Elk"))
    assert readings(document) == [("1d6", [(1, 1, "Rats"), (2, 2, "Wolf"), (3, 3, "Bear"), (4, 6, "Elk")])]


def test_a_row_that_cannot_be_rolled_is_not_the_header(cli):
    document = imported(cli, write("t.md", "|d2|Beast|\n|-|-|\n|--|Ghost|\n|1-2|Rats|"))
    assert document["tables"][0]["rows"][0]["cells"] == {"beast": "Rats"}


@pytest.mark.parametrize(
    ("file", "text", "names"),
    [
        ("t.csv", "Day,\nd4,Beast\n1-3,Rats\n4,Wolf\n\nNight,\nd4,Beast\n1,Rats\n2-4,Wolf", ["day", "night"]),
        ("t.csv", "Day,Night,Beast\n1-3,1,Rats\n4,2-4,Wolf", ["t_day", "t_night"]),
        (
            "t.md",
            "# Day\n## Beasts\n|d4|Beast|\n|-|-|\n|1-3|Rats|\n|4|Wolf|\n# Night\n## Beasts\n|d4|Beast|\n|-|-|\n|1|Rats|\n|2-4|Wolf|",
            ["day_beasts", "night_beasts"],
        ),
        (
            "t.md",
            "|d4|Beast|\n|-|-|\n|1-3|Rats|\n|4|Wolf|\nBy night:\n|d4|Beast|\n|-|-|\n|1|Rats|\n|2-4|Wolf|",
            ["t", "t_2"],
        ),
    ],
)
def test_ways_to_keep_two_tables_together(cli, file, text, names):
    document = imported(cli, write(file, text))
    assert readings(document) == [
        ("1d4", [(1, 3, "Rats"), (4, 4, "Wolf")]),
        ("1d4", [(1, 1, "Rats"), (2, 4, "Wolf")]),
    ]
    assert ([table["name"] for table in document["tables"]], document["warnings"]) == (names, [])


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("d44,Beast\n11-23,Rats\n24,Wolf\n31-44,Bear", "2,4"),
        ("d666,Beast\n111-253,Rats\n254,Wolf\n255-666,Bear", "2,5,4"),
        ("d6,d6,Beast\n1-3,1-6,Rats\n4-6,1-2,Wolf\n,3-6,Bear", "5,2"),
        ("d2,d12,Beast\n1,1-10,Rats\n1,11-12,Wolf\n2,1-12,Bear", "1,11"),
    ],
)
def test_dice_that_are_read_as_digits_take_the_faces_as_thrown(cli, text, faces):
    assert not any("gap" in told for told in imported(cli, write("t.csv", text))["warnings"])
    assert cli(f"table roll -r made.yaml t --rolls {faces} --json").json["cells"] == {"beast": "Wolf"}


def test_a_second_die_is_no_digit_where_the_first_picks_no_group(cli):
    document = imported(cli, write("t.csv", "d2,Days (d4),Beast\n1,1,Rats\n2,1,Wolf"))
    assert document["tables"][0]["roll"] == "1d2"


def test_a_workbook_is_read_and_its_dates_are_refused(cli):
    book = openpyxl.Workbook()
    for row in (["Beasts"], [], ["d4", "Beast"], ["1-3", "Rats"], [4.0, "Wolf"]):
        book.active.append(row)
    book.save("t.xlsx")
    assert readings(imported(cli, "t.xlsx")) == [("1d4", [(1, 3, "Rats"), (4, 4, "Wolf")])]
    book.active["A4"] = datetime.date(2026, 1, 3)
    book.save("t.xlsx")
    assert "t.xlsx:4:1: '2026-01-03' is a date" in cli("table import t.xlsx", 1).err
    Path("t.xlsx").write_bytes(Path("t.xlsx").read_bytes()[:300])
    assert "damaged" in cli("table import t.xlsx", 1).err


def test_a_tables_file_has_its_errors_at_the_spreadsheets_own_line():
    shutil.copy(FIXTURES / "tables/semicolons.csv", "wounds.csv")
    table = "tables: {wounds: {file: wounds.csv, columns: {texte: text, hits: int}}}"
    assert lay_out(rules(table), "wounds").rows[1][1] == ["Coupure; nette", 4]
    Path("wounds.csv").write_bytes(Path("wounds.csv").read_bytes().replace(b";4;", b";four;"))
    assert failure(rules, table).startswith("wounds.csv:5:1: hits takes a whole number")


def test_table_roll_reads_the_row(cli):
    copy_skirmish()
    assert cli("table roll -r skirmish.yaml criticals --rolls 2 --json").json["cells"] == {
        "text": "A deep cut",
        "extra": 2,
    }
    assert "no dice to roll" in cli("table roll -r skirmish.yaml outcome", 2).err
    assert cli("table roll -r skirmish.yaml outcome --dice 1d20+9 --rolls 16 --json").json["row"] == "25+"


def test_odd_characters_never_make_yaml_that_fails_its_check(cli):
    assert imported(cli, write("t.csv", "1,a\uffff\x1bb"))["tables"][0]["rows"][0]["cells"] == {
        "result": "a\uffff\x1bb"
    }
    assert (
        "too long for a key"
        in cli(f"table import {write('t.csv', f'key,text{chr(10)}{chr(6) * 190},x')}", 1).err
    )


def test_a_very_long_number_is_kept_as_text(cli):
    assert imported(cli, write("t.csv", f"1,{'7' * 35}"))["tables"][0]["rows"][0]["cells"] == {
        "result": "7" * 35
    }


@pytest.mark.parametrize(
    ("file", "tables"),
    [
        ("two-unnumbered-lists.txt", {"the_door_is": "1d2", "behind_it_is": "1d2"}),
        ("two-lists-first-unnumbered.txt", {"the_door_is": "1d2", "behind_it_is": "1d4"}),
        ("block-ids.md", {"wood": "1d2", "sea": "1d2"}),
    ],
)
def test_two_tables_keep_their_names_and_dice(cli, file, tables):
    document = imported(cli, FIXTURES / "tables" / file)
    assert ({one["name"]: one["roll"] for one in document["tables"]}, document["warnings"]) == (tables, [])


def test_prose_is_no_table_but_bullets_are(cli):
    assert "There is no table here" in cli(f"table import {FIXTURES / 'tables/prose-only.md'}", 1).err
    document = imported(cli, write("t.md", "# Beasts\n\nSome say more.\n\n- Rats\n- Wolf"))
    assert (readings(document), document["tables"][0]["about"]) == (
        [("1d2", [(1, 1, "Rats"), (2, 2, "Wolf")])],
        "Some say more.",
    )


def test_a_list_inside_an_item_and_a_wrapped_bonus_stay_in_their_row(cli):
    document = imported(
        cli, write("t.txt", "1. Rats, with\n+8 to hit\n2. Wolf\n   1. grey\n   2. black\n3. Bear")
    )
    assert readings(document) == [
        ("1d3", [(1, 1, "Rats, with +8 to hit"), (2, 2, "Wolf 1. grey 2. black"), (3, 3, "Bear")])
    ]


def test_a_table_under_the_word_roll_is_rolled_whatever_heads_its_columns(cli):
    assert imported(cli, write("t.md", "|Roll|1|2|\n|-|-|-|\n|1|a|b|\n|2|c|d|"))["tables"][0]["roll"] == "1d2"


def test_a_workbooks_oddities_are_read_or_warned_of(cli):
    book = openpyxl.Workbook()
    rows = [
        ["d6", "Beast"],
        [1, "Rat"],
        [2],
        [3],
        [4, datetime.time(1, 30)],
        [5, "a_x000D_\nb"],
        [6, '=IF(1=1,"","x")'],
    ]
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("B2:B4")
    hidden = book.create_sheet("Secrets")
    hidden.sheet_state = "hidden"
    for row in (["d2", "Found"], [1, "Coins"], [2, "#DIV/0!"]):
        hidden.append(row)
    book.save("t.xlsx")
    document = imported(cli, "t.xlsx")
    assert [[row[2] for row in rows] for _, rows in readings(document)] == [
        ["Rat", "Rat", "Rat", "01:30:00", "a\nb", ""],
        ["Coins", "#DIV/0!"],
    ]
    assert [
        any(told in one for one in document["warnings"]) for told in ("is hidden", "#DIV/0!", "no result yet")
    ] == [True] * 3


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1251", "Крысы"), ("mac-roman", "Épée brisée"), ("mac-roman", "Bär")]
)
def test_another_encoding_is_warned_of_and_can_be_named(cli, encoding, word):
    Path("t.csv").write_bytes(f"d2,Beast\n1,Wolf\n2,{word}".encode(encoding))
    assert "--encoding" in cli("table import t.csv", None).err
    document = cli(f"table import t.csv --encoding {encoding} --json").json
    assert (document["tables"][0]["rows"][1]["cells"]["beast"], document["warnings"]) == (word, [])
    assert "no encoding called" in cli("table import t.csv --encoding klingon", 2).err


def test_foundrys_die_is_made_to_fit_its_rows(cli):
    document = imported(cli, FIXTURES / "tables/foundry-v13.json")
    assert readings(document) == [("1d6", [(1, 5, "Sun & wind"), (6, 6, "Hail")])]
    die, link = document["warnings"]
    assert ("the rows end at 6" in die, "'Hail', which is not here" in link) == (True, True)


def test_a_pause_in_a_pasted_line_is_no_separator(cli):
    document = imported(cli, write("t.txt", "A merchant, lost\nTwo guards, drunk"))
    assert readings(document) == [("1d2", [(1, 1, "A merchant, lost"), (2, 2, "Two guards, drunk")])]
