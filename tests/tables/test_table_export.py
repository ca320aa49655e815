"""Tables on their way out, and back in."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest
from support import copy_skirmish, edit, imported, rules, write_rules

import interpreter as rulewright
from interpreter.tables.files import lay_out

AWKWARD = [
    "=SUM(1,2)",
    "1-5",
    "+1 sword",
    "@home",
    "007",
    'a | b, "c"; d',
    "*not* <b>bold</b> & [[x]]",
    "two\nlines",
    "null",
    "'=x",
    "Éclair",
    "3. May",
]


def cells_of(ruleset, table):
    return [(entry.name, cells) for entry, cells in lay_out(ruleset, table).rows]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "md", "json"])
def test_export_and_import_loses_no_cell(cli, ending):
    keys = ["-9 or less", "-8 to -1", "0-5", *map(str, range(6, 14)), "14+"]
    rows = {key: [number - 3, text] for number, (key, text) in enumerate(zip(keys, AWKWARD, strict=True))}
    tables = {
        "odd": {"roll": "1d30-10", "columns": {"size": "int", "text": "text"}, "rows": rows},
        "arms": {
            "columns": {"damage": "dice", "reach": {"type": "int", "optional": True}},
            "rows": {"axe": ["1d8", None], "pike": ["2-7", 3]},
        },
    }
    ours = rules(f"tables: {json.dumps(tables)}")
    for name in tables:
        cli(f"table export -r rules.yaml {name} -o {name}.{ending}")
        imported(cli, f"{name}.{ending}")
        assert cells_of(rulewright.load("made.yaml"), name) == cells_of(ours, name)
        assert cells_of(
            rules(
                f"extends: rules.yaml\ntables: {{{name}: {{file: {name}.{ending}, replace: true}}}}", "house"
            ),
            name,
        ) == cells_of(ours, name)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "md"])
def test_a_grid_comes_back_as_a_grid(cli, ending):
    ours = rules("tables: {grid: {across: [0-3, 4+], rows: {1-2: [19, 15], 3+: [17, 13]}}}")
    cli(f"table export -r rules.yaml grid -o grid.{ending}")
    imported(cli, f"grid.{ending}")
    assert lay_out(rulewright.load("made.yaml"), "grid").headers == ["0-3", "4+"]
    assert cells_of(
        rules(f"extends: rules.yaml\ntables: {{grid: {{file: grid.{ending}}}}}", "house"), "grid"
    ) == cells_of(ours, "grid")


def test_in_a_spreadsheet_no_range_is_a_date_and_no_text_a_formula(cli):
    write_rules("tables: {t: {rows: {1-5: '=1+1', 6: '3-4'}}}")
    for ending in ("csv", "xlsx"):
        cli(f"table export -r rules.yaml t -o t.{ending}")
    assert list(csv.reader(Path("t.csv").read_text("utf-8-sig").splitlines()))[1:] == [
        ["1 to 5", "'=1+1"],
        ["6", "'3-4"],
    ]
    cell = openpyxl.load_workbook("t.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_steps_cannot_travel_but_a_house_rule_keeps_them(cli):
    copy_skirmish()
    assert (
        "can't travel, and stay in the ruleset: 4-5 and 6"
        in cli("table export -r skirmish.yaml criticals -o c.csv").err
    )
    edit("c.csv", "Sand in the eyes,0", "Mud,3")
    write_rules("extends: skirmish.yaml\ntables: {criticals: {file: c.csv}}")
    result = cli("resolve -r rules.yaml attack attacker=veteran target=thug --rolls 20,1,4 --json").json
    assert (result["outputs"]["damage"], "blinded" in result["combatants"]["target"]["conditions"]) == (
        5,
        True,
    )


def test_an_open_end_is_no_number_to_a_spreadsheet_and_what_stays_behind_is_said(cli):
    write_rules("tables: {t: {outside: clamp, basis: invented, rows: {1-24: low, 25+: high}}}")
    ran = cli("table export -r rules.yaml t")
    assert "25 or more,high" in ran.out
    assert "'basis' or 'outside: clamp'" in ran.err
