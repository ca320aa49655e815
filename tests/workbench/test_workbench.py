"""Editing a ruleset through grids: what is saved, and that nothing is lost."""

from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import copy_skirmish, edit, failure, write, write_rules

import interpreter as rulewright
from interpreter.language.ranges import Span
from interpreter.tables.files import lay_out
from interpreter.workbench.edits import Edit
from interpreter.workbench.grid_edits import imported, pasted, removal
from interpreter.workbench.grid_views import grid_view
from interpreter.workbench.workbench import Workbench

OUTCOME, WEAPONS = "tables.outcome", "tables.weapons"
HEAD = "format: 1\nname: my-bhakashal\nextends: bhakashal\n"


def put(bench, grid, line, column, text, was=None):
    bench.edit([Edit(grid, "set", line, column, text, was)], "a change")


def do(bench, grid, kind, line, key="", like=None):
    bench.edit([Edit(grid, kind, line, "", key, like)], "a change")


def rows(file, table):
    return {entry.name: cells for entry, cells in lay_out(rulewright.load(file), table).rows}


def told(bench):
    return " ".join(one.message for problems in bench.problems.values() for one in problems)


@pytest.fixture
def own():
    copy_skirmish()
    return Workbench("skirmish.yaml")


def test_the_first_edit_of_a_shipped_game_makes_a_house_rule_of_a_few_clean_lines():
    bench = Workbench("bhakashal")
    put(bench, "tables.attack_roll", "25+", "", "23+")
    assert (
        Path("my-bhakashal.yaml").read_text()
        == f"{HEAD}tables:\n  attack_roll:\n    rows:\n      23+: critical\n"
    )
    assert list(rows("my-bhakashal.yaml", "attack_roll")) == ["14 or less", "15-19", "20-22", "23+"]
    put(bench, "tables.attack_roll", "23+", "", "27+")
    assert Path("my-bhakashal.yaml").read_text().endswith("rows:\n      20-26: hit\n")
    do(bench, "tables.attack_roll", "revert", "20-26")
    assert Path("my-bhakashal.yaml").read_text() == HEAD


def test_a_house_rule_holds_only_the_cells_that_differ():
    bench = Workbench("bhakashal")
    put(bench, "tables.weapons", "broadsword", "dice", "1d10")
    put(bench, "constants", "rear_bonus", "value", "4")
    put(bench, "roster", "guard", "ac", "3")
    do(bench, "roster", "add", "+1", "captain", like="guard")
    do(bench, "roster", "remove", "wolf")
    assert Path("my-bhakashal.yaml").read_text() == HEAD + (
        "tables:\n  weapons:\n    rows:\n      broadsword: {dice: 1d10}\n"
        "constants:\n  rear_bonus: 4\n"
        "roster:\n  guard: {ac: 3}\n  captain: {like: guard}\n  wolf: null\n"
    )
    for grid, line in (
        ("tables.weapons", "broadsword"),
        ("constants", "rear_bonus"),
        ("roster", "guard"),
        ("roster", "wolf"),
    ):
        do(bench, grid, "revert", line)
    do(bench, "roster", "remove", "captain")
    assert (Path("my-bhakashal.yaml").read_text(), told(bench)) == (HEAD, "")


def test_ones_own_game_is_changed_in_place(own):
    before = Path("skirmish.yaml").read_text()
    put(own, OUTCOME, "25+", "", "23+")
    put(own, WEAPONS, "sword", "speed", "4")
    put(own, "tables.criticals", "4-5", "text", "Mud, in the eyes")
    changes = {"20-24: hit": "20-22: hit", "25+:": "23+:", "[2-7, 3]": "[2-7, 4]", "Sand in": "Mud, in"}
    for old, new in changes.items():
        before = before.replace(old, new)
    assert Path("skirmish.yaml").read_text() == before


def test_the_file_that_holds_a_table_is_the_one_that_is_changed():
    write("game/ruleset.yaml", "format: 1\nname: game\ninclude: [parts/*.yaml]\n")
    write("game/parts/a.yaml", "tables:\n  t:\n    rows: {1: a, 2: b}  # two\n")
    put(Workbench("game"), "tables.t", "2", "value", "c")
    assert Path("game/parts/a.yaml").read_text() == "tables:\n  t:\n    rows: {1: a, 2: c}  # two\n"


def test_a_bad_cell_waits_and_outlives_the_process_while_good_ones_are_saved(own):
    put(own, WEAPONS, "sword", "speed", "quick")
    put(own, WEAPONS, "knife", "speed", "2")
    assert rows("skirmish.yaml", "weapons")["knife"][1] == 2
    again = Workbench("skirmish.yaml")
    assert "speed takes a whole number" in again.edited(WEAPONS).mistakes["sword", "speed"]
    put(again, WEAPONS, "sword", "speed", "5", was="quick")
    assert (rows("skirmish.yaml", "weapons")["sword"][1], Workbench("skirmish.yaml").edits) == (5, [])


def test_a_word_that_play_would_refuse_is_not_saved():
    bench = Workbench("bhakashal")
    put(bench, "tables.attack_roll", "25+", "value", "crit")
    assert "Did you mean 'critical'" in told(bench)
    assert not Path("my-bhakashal.yaml").exists()


def test_edits_that_check_only_together_are_saved_together(own):
    do(own, OUTCOME, "remove", "15-19")
    assert "There is a gap" in told(own)
    put(own, OUTCOME, "20-24", "", "15-24")
    assert "never be 'graze'" in told(own)
    own.discard(OUTCOME)
    do(own, "tables.criticals", "remove", "6")
    put(own, "tables.criticals", "4-5", "", "4-6")
    assert (list(rows("skirmish.yaml", "criticals")), told(own)) == (["1-3", "4-6"], "")


def test_a_change_from_elsewhere_is_kept_and_never_written_over(own):
    was = own.text(own.path)
    edit("skirmish.yaml", "[1d4, 1]", "[1d4, 7]")
    put(own, WEAPONS, "sword", "speed", "4", was="3")
    put(own, WEAPONS, "knife", "speed", "2", was="1")
    assert "changed to '7' elsewhere" in told(own)
    own.type(own.path, was.replace("[1d4, 1]", "[1d4, 3]"), was)
    assert "changed elsewhere to 'knife: [1d4, 7]'. You typed 'knife: [1d4, 3]'" in told(own)
    edit("skirmish.yaml", "rear_bonus: 2", "rear_bonus: 9")
    assert "[1d4, 3]" in Workbench("skirmish.yaml").text(own.path)
    own.undo()  # the typing, which was not saved
    own.undo()  # and the cell
    assert "not written over" in failure(own.undo)
    assert [cells[1] for cells in rows("skirmish.yaml", "weapons").values()] == [7, 4]


def test_typing_is_joined_to_a_change_of_other_lines():
    bench = Workbench("bhakashal")
    put(bench, "tables.attack_roll", "25+", "", "23+")
    began = bench.text(bench.path)
    bench.type(bench.path, unsound := began + "      15: miss\n oops", began)
    put(bench, "constants", "rear_bonus", "value", "4")
    bench.type(bench.path, began + "      15: miss\n", unsound)
    assert bench.path.read_text() == began + "      15: miss\nconstants:\n  rear_bonus: 4\n"


def test_undo_takes_back_an_unsaved_edit_and_not_the_one_before(own):
    put(own, "tables.weapons", "knife", "speed", "2")
    put(own, "constants", "rear_bonus", "value", "two")
    assert "whole number" in told(own)
    own.undo()
    assert (own.edits, own.problems, "knife: [1d4, 2]" in own.path.read_text()) == ([], {}, True)
    own.undo()
    assert "knife: [1d4, 1]" in own.path.read_text()


@pytest.mark.parametrize("word", ["no", "FALSE", "No"])
def test_a_constant_that_is_yes_or_no_takes_either_spelling(word):
    bench = Workbench(write_rules("constants: {lucky: true}"))
    put(bench, "constants", "lucky", "value", word)
    assert bench.path.read_text().endswith("{lucky: false}")


@pytest.mark.parametrize(
    ("table", "at", "keys"),
    [
        ("outcome", 1, ["19 or less", "20-24", "25+"]),
        ("outcome", 3, ["14 or less", "15-19", "20-24"]),
        ("criticals", 0, ["1-5", "6"]),
    ],
)
def test_a_removed_range_leaves_no_gap(own, table, at, keys):
    edit("skirmish.yaml", "result == 'graze'", "total == 15")
    edit("skirmish.yaml", "result == 'critical'", "total > 23")
    own.refresh()
    grid = f"tables.{table}"
    own.edit(removal(own, grid, grid_view(own, grid).rows[at]), "a removal")
    assert list(rows("skirmish.yaml", table)) == keys


@pytest.mark.parametrize("is_pasted", [True, False])
def test_fewer_and_wider_rows_replace_a_table_and_inherit_no_stray_number(is_pasted):
    bench, grid = Workbench("harp"), "tables.slash"
    text = "Range\tHits\tText\n-19 to 60\t2\tScratch\n61-120\t30\tOuch\n"
    view = grid_view(bench, grid)
    if is_pasted:
        bench.edit(pasted(bench, grid, view, view.rows[0].id, "", text), "a paste")
    else:
        edits, (warning,) = imported(bench, grid, "slash.tsv", text.encode())
        assert "no column for stun, bleeding" in warning.message
        bench.edit(edits, "an import")
    assert {key: list(cells) for key, cells in rows("my-harp.yaml", "slash").items()} == {
        "-19 to 60": [2, 0, 0, 0, 0, False, "Scratch"],
        "61-120": [30, 0, 0, 0, 0, False, "Ouch"],
    }


def test_a_read_only_file_keeps_its_bytes_and_the_edit_waits(own):
    own.path.chmod(0o444)
    put(own, WEAPONS, "sword", "speed", "4")
    assert "read-only" in told(own)
    own.path.chmod(0o644)
    own.try_again(WEAPONS)
    assert rows("skirmish.yaml", "weapons")["sword"][1] == 4


def test_typed_text_keeps_the_files_encoding_and_line_ends_and_can_be_undone():
    Path("rules.yaml").write_bytes(before := "format: 1\r\nname: é\r\nconstants: {a: 1}\n".encode("cp1252"))
    bench = Workbench("rules.yaml")
    was = bench.text(bench.path)
    bench.type(bench.path, was + "tables: 3\n", was)
    assert (bench.problems[str(bench.path)][0].place.line, Path("rules.yaml").read_bytes()) == (4, before)
    bench.type(bench.path, was + "title: Two\n", was + "tables: 3\n")
    assert Path("rules.yaml").read_bytes() == before + b"title: Two\r\n"
    bench.undo()
    assert Path("rules.yaml").read_bytes() == before
    bench.redo()
    assert bench.rules.program.title == "Two"


def test_nothing_is_written_outside_its_folders(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "game.yaml"
    outside.write_text(before := "format: 1\nname: game\nconstants: {a: 1}\n")
    bench = Workbench(write_rules(f"extends: {outside}"))
    put(bench, "constants", "a", "value", "2")
    bench.type(outside, before + "title: x\n", before)
    assert (outside.read_text(), "outside the folders" in told(bench)) == (before, True)


SHEET = "tables: {t: {file: t.%s, roll: 1d6, columns: {text: text, n: int}}}"


def test_a_table_in_a_csv_file_is_saved_there():
    before = 'Bêtes;;\r\nd6;N;Text\r\n1-3;1;"Rats"\r\n4-6;2;"Wolf;\ngrey"\r\n'
    Path("t.csv").write_bytes(before.encode("cp1252"))
    bench = Workbench(write_rules(SHEET % "csv"))
    put(bench, "tables.t", "1-3", "n", "5")
    do(bench, "tables.t", "add", "+1", "6")
    put(bench, "tables.t", "6", "text", "=Bär; big")
    assert Path("t.csv").read_bytes().decode("cp1252") == (
        'Bêtes;;\r\nd6;N;Text\r\n1-3;5;"Rats"\r\n4 to 5;2;"Wolf;\ngrey"\r\n6;2;"\'=Bär; big"\r\n'
    )


@pytest.mark.parametrize(
    ("ending", "before"),
    [
        ("csv", "N,Text,d6\n1,Rats,1-4\n2,Wolf,5-6\n"),
        ("md", "|d6|N|Text|\r|-|-|-|\r|1-4|1|Rats|\r|5-6|2|Wolf|\r"),
    ],
)
def test_a_range_is_split_with_its_keys_last_or_old_line_ends(ending, before):
    Path(f"t.{ending}").write_bytes(before.encode())
    bench = Workbench(write_rules(SHEET % ending))
    do(bench, "tables.t", "add", "+1", "2")
    put(bench, "tables.t", "2", "text", "Bats")
    rolled = [
        rulewright.roll_table(rulewright.load("rules.yaml"), "t", "1d6", rolls=[face])
        for face in (1, 2, 3, 5)
    ]
    assert [one.cells["text"] for one in rolled] == ["Rats", "Bats", "Rats", "Wolf"]


def test_a_table_in_a_workbook_or_a_note_is_saved_there():
    book = openpyxl.Workbook()
    for row in (["d6", "text", "n"], ["1-3", "Rats", 1], ["4-6", "Wolf", 2]):
        book.active.append(row)
    book.active["B2"].font = openpyxl.styles.Font(bold=True)
    book.save("t.xlsx")
    write("t.md", "# T\n\n| d6 | text | n |\n|-|-|-|\n| 1-3 | Rats | 1 |\n| 4-6 | Wolf | 2 |\n\nThe end.\n")
    for ending in ("xlsx", "md"):
        bench = Workbench(write_rules(SHEET % ending))
        put(bench, "tables.t", "1-3", "text", "=a | b")
        put(bench, "tables.t", "4-6", "", "3-6")
        assert rows("rules.yaml", "t") == {"1-2": ["=a | b", 1], "3-6": ["Wolf", 2]}
    assert openpyxl.load_workbook("t.xlsx").active["B2"].font.bold
    assert Path("t.md").read_text().endswith("|\n\nThe end.\n")


BASE = """
    tables:
      t:
        columns: {a: int, b: {type: int, default: 0}}
        rows: {1-3: [1, 1], 4-6: {a: 2, steps: [{say: hi}]}, 7-9: [3, 3]}
"""
ranges = st.tuples(st.integers(1, 9), st.integers(0, 3)).map(
    lambda pair: str(Span(pair[0], min(sum(pair), 9)))
)
moves = st.tuples(
    st.sampled_from(["key", "a", "b", "add", "revert"]), st.integers(0, 9), ranges, st.sampled_from("0123")
)


@settings(
    max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(st.booleans(), st.lists(moves, min_size=1, max_size=5))
def test_whatever_the_grid_takes_is_what_the_file_means(is_house_rule, moves):
    write_rules(BASE, "base")
    bench = Workbench(write_rules("extends: base.yaml") if is_house_rule else "base.yaml")
    for kind, at, key, number in moves:
        line = (lines := bench.grid("tables.t").lines)[at % len(lines)].id
        edits = {
            "key": Edit("tables.t", "set", line, "", key),
            "add": Edit("tables.t", "add", "+1", "", key),
            "revert": Edit("tables.t", "revert", line),
        }
        one = edits.get(kind) or Edit("tables.t", "set", line, kind, number)
        wanted = bench.edited("tables.t", [one])
        bench.edit([one], "a change")
        assert "would not mean" not in told(bench) and "disturbing" not in told(bench)
        if not bench.edits:
            table = lay_out(rulewright.load(bench.path), "t")
            saved = {entry.name: (*cells, bool(entry.routine)) for entry, cells in table.rows}
            assert saved == {
                one.key: (one.cell("a").plain(), one.cell("b").plain() or 0, bool(one.steps.items))
                for one in wanted.lines
            }
        bench.discard("tables.t")


def test_a_row_takes_what_it_inflicts_with_it_when_its_range_moves():
    write(
        "base.yaml",
        """
        format: 1
        name: base
        sheet: {hp: {type: int, default: 9}}
        roster: {ann: {}}
        conditions: {dazed: {}}
        tables:
          blows:
            inputs: {target: combatant}
            columns: {text: text}
            rows: {1-2: {text: Ouch}, 3-4: {text: Bonk, inflicts: dazed}, 5-6: {text: Ouch again}}
        actions: {hit: {inputs: {target: combatant, die: int}, steps: [{run: "blows[die]", pass: [target]}]}}
    """,
    )
    bench = rulewright.Workbench(write("house.yaml", "format: 1\nname: house\nextends: base.yaml\n"))
    bench.edit([rulewright.Edit("tables.blows", "set", "3-4", text="2-3")], "moved")
    assert not bench.problems
    hits = [bench.rules.resolve("hit", {"target": "ann", "die": die}) for die in range(1, 7)]
    assert [die for die, one in enumerate(hits, 1) if one.combatants["target"]["conditions"]] == [2, 3]


def test_a_row_is_added_to_a_table_of_modifiers_that_has_none():
    bench = rulewright.Workbench("harp")
    grid = "tables.attack_modifiers"
    bench.edit(
        [Edit(grid, "add", "new", text="higher ground"), Edit(grid, "set", "new", "value", "20")], "a row"
    )
    attack = bench.rules.resolve(
        "attack", {"attacker": "athan", "target": "kobold"}, rolls=[50], plus=["higher_ground"]
    )
    assert attack.outputs["total"] == 50 + 43 + 20 - 60
