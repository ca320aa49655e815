"""Tables within tables, and their links in and out of Obsidian and Foundry VTT."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from support import FIXTURES, failure, rules, write, write_rules

import interpreter as rulewright

MEET = """
    tables:
      meet:
        roll: 1d2
        inline: true
        columns: {who: text, mood: {type: text, default: calm}}
        rows: {1: ["[[beasts]] and [[1d2]] cubs"], 2: ["[[1d2+5]] wolves", "[[moods.word]] \\\\[[sic]]"]}
      beasts: {roll: 1d2, rows: {1: "Boar [[not rolled]]", 2: Bear}}
      moods: {roll: 1d1, columns: {word: text, bonus: int}, rows: {1: [wary, 1]}}
    actions:
      wander:
        outputs: [who, mood, unrolled]
        steps:
          - roll: {met: meet}
          - let: {who: met.who, mood: met.mood, unrolled: "meet[2].who"}
"""


def test_holes_are_filled_from_left_to_right_when_a_row_comes_up_by_a_roll(cli):
    made = rules(MEET)
    assert made.resolve("wander", rolls=[1, 2, 1]).outputs == {
        "who": "Bear and 1 cubs",
        "mood": "calm",
        "unrolled": "[[1d2+5]] wolves",
    }
    assert made.resolve("wander", rolls=[2, 2, 1]).outputs["mood"] == "wary [[sic]]"
    assert (
        cli("table roll -r rules.yaml meet --rolls 1,1,2 --json").json["cells"]["who"]
        == "Boar [[not rolled]] and 2 cubs"
    )
    assert made.resolve("wander", ask=True).answer("1").text == "on beasts"


def test_odds_and_samples_follow_them():
    chances = {one.value: one.p for one in rules(MEET).odds("wander").outputs["who"]}
    assert (len(chances), chances["Bear and 2 cubs"], chances["7 wolves"]) == (
        6,
        Fraction(1, 8),
        Fraction(1, 4),
    )
    assert {
        one.value for one in rules(MEET).odds("wander", samples=200, seed=1).outputs["who"]
    } == chances.keys()


def looping(rows):
    action = "actions: {act: {outputs: [text], steps: [{roll: {text: again}}]}}"
    return rules(f"tables: {{again: {{roll: 1d2, inline: true, rows: {json.dumps(rows)}}}}}\n{action}")


def test_a_loop_that_may_end_has_odds_and_one_that_cannot_meets_the_limit(cli):
    odds = looping({"1": "end", "2": "a [[again]]"}).odds("act")
    assert [one.p for one in odds.outputs["text"] if one.value == "a a end"] == [Fraction(1, 8)]
    assert 0 < odds.unresolved < 1e-12
    endless = looping({"1-2": "[[again]] [[again]]"})
    assert "depth of tables within tables" in failure(endless.resolve, "act")
    assert "depth of tables within tables" in cli("table roll -r rules.yaml again", 1).err
    assert endless.odds("act").unresolved == 1


@pytest.mark.parametrize(
    ("hole", "told"),
    [
        ("beast", "Did you mean 'beasts'"),
        ("2d", "neither dice nor a table"),
        ("moods.wrod", "Did you mean 'word'"),
    ],
)
def test_the_names_are_checked_at_their_cell(hole, told):
    error = failure(rules, MEET.replace("[[beasts]]", f"[[{hole}]]"))
    assert (error.startswith("rules.yaml:9:"), told in error) == (True, True)


def test_several_rows_can_be_rolled_without_repeats(cli):
    write_rules(MEET)
    line = "table roll -r rules.yaml beasts -n 2 --rolls 2,2,1 --json"
    assert [one["row"] for one in cli(line).json["results"]] == [2, 2]
    assert [one["row"] for one in cli(f"{line} --unique").json["results"]] == [2, 1]
    assert "Only 2 different rows" in cli("table roll -r rules.yaml beasts -n 3 --unique", 2).err
    seeded = "table roll -r rules.yaml beasts -n 30 --seed 1 --json"
    assert cli(seeded).json == cli(seeded).json
    assert {one["row"] for one in cli(seeded).json["results"]} == {1, 2}


def came_up(cli, table, faces):
    return list(cli(f"table roll -r made.yaml {table} --rolls {faces} --json").json["cells"].values())


def test_obsidians_links_and_dice_are_kept(cli):
    assert cli(f"table import {FIXTURES / 'tables/nest.md'} -o made.yaml --json").json["warnings"] == []
    assert (came_up(cli, "meet", "1,2"), came_up(cli, "meet", "2,3,4")) == (["Bear"], ["7 wolves"])


def test_a_link_to_a_table_that_is_not_there_is_warned_of(cli):
    warnings = cli(f"table import {FIXTURES / 'tables/foundry-link.json'} -o made.yaml --json").json[
        "warnings"
    ]
    assert ["replacement" in warnings[0], "'Beasts', which is not here" in warnings[1]] == [True, True]
    assert (came_up(cli, "meet", "1"), came_up(cli, "meet", "2,3")) == (["Beasts"], ["3 crows"])


@pytest.mark.parametrize("ending", ["md", "json", "csv", "xlsx"])
def test_links_go_out_in_each_tools_spelling_and_come_back_from_a_folder(cli, ending):
    write_rules("""
        tables:
          meet: {roll: 1d3, inline: true, rows: {1: "[[wild_beasts]]", 2: "[[2d6]] wolves \\\\[[sic]]", 3: "A [[wild_beasts]]"}}
          wild_beasts: {roll: 1d2, rows: {1: Boar, 2: Bear}}
    """)
    for name in ("meet", "wild_beasts"):
        cli(f"table export -r rules.yaml {name} -o out/{name}.{ending}")
    spelled = {"md": "`dice: [[wild_beasts#^wild-beasts]]`", "json": '"documentCollection": "RollTable"'}
    assert spelled.get(ending, "").encode() in Path(f"out/meet.{ending}").read_bytes()
    write("out/notes.md", "# Nothing here")
    assert [
        "A file is left out" in one for one in cli("table import out -o made.yaml --json").json["warnings"]
    ] == [True]
    assert [came_up(cli, "meet", faces) for faces in ("1,2", "2,3,4", "3,1")] == [
        ["Bear"],
        ["7 wolves [[sic]]"],
        ["A Boar"],
    ]


def foundry_table(formula="1d2", text="x"):
    document = {"name": "t", "formula": formula, "results": [{"range": [-9, 999], "text": text}]}
    found = rulewright.import_tables("t.json", json.dumps(document).encode())
    return found.tables[0], " ".join(one.message for one in found.warnings)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("1d6x", "1d6!"),
        ("1d6r1", "1d6ro1"),
        ("1d6rr<3", "1d6rr<3"),
        ("3d6d1", "3d6dl1"),
        ("2d20k", "2d20kh"),
        ("1d6[fire] + 1", "1d6+1"),
    ],
)
def test_foundrys_formulas_are_translated(theirs, ours):
    assert foundry_table(theirs)[0]["roll"] == ours


@pytest.mark.parametrize(
    ("markup", "text", "is_warned_of"),
    [
        ("[[/r 1d10]] days", "[[1d10]] days", False),
        ("<p>&amp;Reference[Blinded]</p>", "Blinded", False),
        ("&Reference[Prone]{flat}", "flat", False),
        ("@UUID[Item.abc]", "Item.abc", True),
        ("[[/save dex 15]]", "dex 15", True),
    ],
)
def test_foundrys_markup_is_readable_or_warned_of(markup, text, is_warned_of):
    table, warnings = foundry_table(text=markup)
    assert (table["rows"][0]["cells"]["result"], bool(warnings)) == (text, is_warned_of)


def exported(table):
    found = rulewright.export_table(rules(f"tables: {{t: {table}}}"), "t", "foundry")
    return json.loads(found.data), found.warnings


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("1d6!", "1d6x"),
        ("1d6ro1", "1d6r1"),
        ("1d66+1", "1d6*10+1d6+1"),
        ("2*1d66", "2*(1d6*10+1d6)"),
        ("1d(66)", "1d66"),
        ("(1d6+1)//2", "floor((1d6+1)/2)"),
        ("4d6dl1", "4d6kh3"),
    ],
)
def test_dice_go_to_foundry_in_its_spelling(ours, theirs):
    document, _ = exported(f"{{roll: '{ours}', rows: {{0 or less: low, 1+: high}}}}")
    assert (document["formula"], document["_stats"]["coreVersion"][:3]) == (theirs, "12.")
    assert rulewright.import_tables("t.json", json.dumps(document).encode()).tables[0]["roll"] == ours


def test_rows_go_to_foundry_with_the_same_odds_and_text():
    document, _ = exported("{roll: 1d6!, overlaps: first, rows: {1-4: '@UUID[x]{y}', 3+: '[[1d6]]'}}")
    first, second = document["results"]
    assert (first["range"], second["range"][0], second["range"][1] > 10_000) == ([1, 4], 5, True)
    assert ("@UUID" in first["text"], "[[" in second["text"]) == (False, False)
    back = rulewright.import_tables("t.json", json.dumps(document).encode()).tables[0]
    assert [row["cells"]["value"] for row in back["rows"]] == ["@UUID[x]{y}", "[[1d6]]"]
    assert [
        one["range"] for one in exported("{roll: 1d6, outside: clamp, rows: {2-3: a, 4: b}}")[0]["results"]
    ] == [[1, 3], [4, 6]]
    assert "adds a die of its own" in failure(exported, "{roll: 2d6!kh1, rows: {1+: a}}")


def test_dice_in_a_notes_double_brackets_are_rolled(cli):
    write("loot.md", "|d1|Find|\n|-|-|\n|1|[[1d6]] gp from [[Dora]]|")
    cli("table import loot.md -o loot.yaml")
    assert rulewright.roll_table("loot.yaml", "loot", rolls=[1, 4]).cells == {"find": "4 gp from Dora"}


def test_a_link_to_one_column_comes_back_from_a_spreadsheet_and_foundry_is_warned_of(cli):
    made = rules(MEET)
    for name in ("meet", "beasts", "moods"):
        write(f"out/{name}.csv", rulewright.export_table("rules.yaml", name).data.decode())
    cli("table import out -o back.yaml")
    assert rulewright.roll_table("back.yaml", "meet", rolls=[2, 1, 1]).cells["mood"] == "wary [[sic]]"
    assert "link to whole rows: 2" in " ".join(rulewright.export_table(made, "meet", "json").warnings)
