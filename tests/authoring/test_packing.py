"""`pack`: one file that plays as the many did."""

import shutil
from pathlib import Path

import pytest
from support import DUELLISTS, GAMES, ROOT, copy_skirmish, write, write_rules

import interpreter as rulewright
from interpreter.book.contents import KINDS, Contents


def packed(cli, name):
    """It is loaded in a folder of its own, as the other group would."""
    cli(f"pack {name} -o elsewhere/packed.yaml")
    cli("check elsewhere/packed.yaml")
    return rulewright.load("elsewhere/packed.yaml")


def as_read(rules):
    contents = Contents(rules)
    articles = [
        contents.article(section, name) for section in KINDS for name in getattr(rules.program, section)
    ]
    return {(one.name, one.about, one.basis, *one.facts): [row.cells for row in one.rows] for one in articles}


@pytest.mark.parametrize("game", [*GAMES, "oa-duels"])
def test_a_game_of_many_files_is_the_same_in_one(cli, game):
    ours, theirs = rulewright.load(game), packed(cli, game)
    assert as_read(theirs) == as_read(ours)
    assert theirs.program.credit == ours.program.credit
    assert [one.name for one in theirs.test() if one.passed] == [one.name for one in ours.test()]


def test_a_base_of_ones_own_and_a_spreadsheet_are_folded_in(cli):
    copy_skirmish()
    write("crits.csv", 'd6,text,extra\n1-2,"Ouch: #1, really",7\n3,no,\n')
    write_rules(
        "extends: bloodier.yaml\ncredit: Ours.\ntables: {criticals: {file: crits.csv, basis: invented}}"
    )
    ours, theirs = rulewright.load("rules.yaml"), packed(cli, "rules.yaml")
    assert "extends" not in Path("elsewhere/packed.yaml").read_text()
    assert (as_read(theirs), theirs.program.credit) == (as_read(ours), "Ours.")
    assert theirs.odds("attack", DUELLISTS) == ours.odds("attack", DUELLISTS)


def test_house_rules_upon_house_rules_still_extend_the_built_in_game(cli):
    first = """
        extends: bhakashal
        credit: Theirs.
        constants: {rear_bonus: 5}
        roster: {wolf: null, guard: {ac: 3}}
        tables: {attack_roll: {rows: {23+: critical}}}
        actions: {attack: {patch: [{after: die, steps: [{id: ours, let: {die: "min(die + 1, 20)"}}]}]}}
    """
    second = """
        extends: first.yaml
        constants: {rear_bonus: {value: 1, basis: invented}}
        roster: {guard: {level: 2}}
        tables: {attack_roll: {rows: {15-17: miss}}}
        actions: {attack: {patch: [{after: ours, steps: [{let: {die: "max(die, 4)"}}]}]}}
    """
    write_rules(first, "first")
    ours, theirs = rulewright.load(write_rules(second)), packed(cli, "rules.yaml")
    inputs = {"attacker": "roluk", "target": "guard", "rear": True}
    assert theirs.odds("attack", inputs) == ours.odds("attack", inputs)
    assert (as_read(theirs), theirs.program.credit, theirs.program.game) == (
        as_read(ours),
        ours.program.credit,
        "bhakashal",
    )
    assert len(Path("elsewhere/packed.yaml").read_text().splitlines()) < 50


@pytest.mark.parametrize("file", sorted((ROOT / "tests/language").glob("*.yaml")), ids=lambda file: file.stem)
def test_every_part_of_the_language_survives(cli, file):
    shutil.copy(file, "base.yaml")
    examples = file.read_text(encoding="utf-8").partition("\nexamples:")[2]
    write("rules.yaml", f"format: 1\nname: top\nextends: base.yaml\nexamples:{examples}")
    results = packed(cli, "rules.yaml").test()
    assert results and all(one.passed for one in results)


def test_the_examples_go_by_name_unless_a_file_has_it(cli):
    assert cli("simulate harp-toll-bridge -n 2 --json").json["wins"].keys() == {"travellers", "toll_keepers"}
    cli("simulate examples/ambush.yaml -n 2 --against bloodier")
    write("ambush.yaml", "format: 1\nruleset: skirmish\nsides: {mine: [veteran], yours: [thug]}")
    assert "mine" in cli("simulate ambush -n 2").out
    assert "Did you mean 'harp-toll-bridge'" in cli("simulate harp-tol-bridge", 2).err
