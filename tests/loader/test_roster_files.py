"""A roster from a spreadsheet, as people really save one."""

import json
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from support import failure, rules, write

import interpreter as rulewright

ROWS = [
    ["Name", "Max HP", "Skill", "Damage"],
    ["Émeu Géant", "9 (2d8)", "+2", "7 (2d6)"],
    ["Cave Bat", "1d2", "0", ""],
]
FROM_FILE = "extends: pit\nroster: {{file: {}}}"


def joined(separator, rows=ROWS):
    return "".join(separator.join(row) + "\n" for row in rows)


def values(ruleset):
    roster = ruleset.program.roster
    return {
        name: {key: str(value) for key, value in roster[name].values.items()}
        for name in ("émeu_géant", "cave_bat")
    }


EXPECTED = {
    "émeu_géant": {"max_hp": "9", "skill": "2", "damage": "2d6"},
    "cave_bat": {"max_hp": "1d2", "skill": "0"},
}


@pytest.mark.parametrize(
    "data",
    [
        joined(",").encode(),
        joined(";").replace("\n", "\r\n").encode("cp1252"),
        joined("\t").encode("utf-16"),
        ("sep=;\n" + joined(";")).encode("utf-8-sig"),
        ("My beasts, great and small;;;\n;;;\n" + joined(";").replace("\n", ";\n;;;\n")).encode(),
        joined(",", [ROWS[0], ROWS[1], ROWS[0], ROWS[2][:3]]).encode(),
        joined(",", [["", *row] for row in ROWS])
        .replace("Name", "Monster")
        .replace("Max HP", "MAXHP")
        .encode(),
        joined(",", [row[::-1] for row in ROWS]).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    Path("beasts.csv").write_bytes(data)
    ruleset = rules(FROM_FILE.format("beasts.csv"))
    assert (values(ruleset), ruleset.warnings) == (EXPECTED, [])


def test_a_workbook_and_json_read_the_same():
    book = openpyxl.Workbook()
    for row in [["Beasts"], [], *ROWS]:
        book.active.append([int(cell) if cell == "0" else cell or None for cell in row])
    book.save("beasts.xlsx")
    write("beasts.json", json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]], indent="\t"))
    assert [values(rules(FROM_FILE.format(name))) for name in ("beasts.xlsx", "[beasts.json]")] == [
        EXPECTED
    ] * 2


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("game", ["pit", "bhakashal", "harp"])
def test_an_exported_roster_reads_back_the_same(cli, game, ending):
    cli(f"table export -r {game} roster -o all.{ending}")
    before, after = rulewright.load(game), rules(f"extends: {game}\nroster: {{file: all.{ending}}}")
    for name, sheet in before.program.roster.items():
        given = {field: value for field, value in sheet.values.items() if value is not None}
        assert after.program.roster[name].values == given


def test_a_stray_column_and_a_bases_name_are_warned_of():
    write("beasts.csv", "name,max hp,skil,skill,like\nWolf,3,9,1,\nDire Wolf,30,9,,Wolf\n")
    ruleset = rules(FROM_FILE.format("beasts.csv"))
    assert [(one.place.line, one.message[:21]) for one in ruleset.warnings] == [
        (1, "The column 'skil' is "),
        (2, "'wolf' takes the plac"),
    ]
    assert ruleset.program.roster["dire_wolf"].values == {"max_hp": 30, "skill": 1}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Name,Max HP,Skill\nImp,3,1\nOgre,lots,1\n", "beasts.csv:3:1: max_hp takes a whole number"),
        ("Name,Max HP,Skill\nImp,3,1\nimp,4,1\n", "beasts.csv:3:1: 'imp' is written twice"),
        ("Name,Max HP,Skill\n,3,1\n", "beasts.csv:2:1: This creature has no name"),
        ("Name,Max HP,Skill\nOgre, Half,3,1\n", "beasts.csv:2:1: This row has more cells"),
        ("Name,Max HP\nImp,3\n", "beasts.csv:2:1: imp needs skill"),
        ("Imp,3,1\n", "beasts.csv:1:1: No header"),
    ],
)
def test_a_mistake_is_told_at_its_row(text, told):
    write("beasts.csv", text)
    assert told in failure(rules, FROM_FILE.format("beasts.csv"))


def test_dice_are_thrown_for_each_copy_and_are_one_more_roll_to_odds():
    pit = rulewright.load("pit")
    fight = pit.fight({"sides": {"a": ["gladiator"], "b": [{"like": "giant_rat", "count": 30}]}}, seed=1)
    assert len({sheet["max_hp"] for sheet in fight.status().combatants.values()} & set(range(2, 9))) > 3
    odds = pit.odds("wound", {"who": "giant_rat", "damage": 3}, of=["who.hp <= 0"])
    assert odds.outputs["who.hp <= 0"][-1].p == Fraction(3, 16)


def test_one_who_joins_by_a_step_has_exact_odds_too():
    ruleset = rules(
        "extends: pit\nactions: {call: {outputs: [n], steps: [{join: giant_rat, side: ('b'), as: rat}, {let: {n: rat.hp}}]}}"
    )
    assert [one.p * 16 for one in ruleset.odds("call").outputs["n"]] == [1, 2, 3, 4, 3, 2, 1]
