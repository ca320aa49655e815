"""What an explanation shows of the language's parts."""

import re
import shutil

import pytest
from support import ROOT, edit, rules, write, write_rules

import interpreter as rulewright
from interpreter.cli.asking import wording

STRIKE = "resolve -r crypt.yaml strike attacker=knight target=lich --rolls 2,6,5,3"


@pytest.fixture(autouse=True)
def crypt():
    shutil.copy(ROOT / "examples/crypt.yaml", ".")


def told(ran):
    return [" ".join(line.split()) for line in ran.out.splitlines()]


def test_explain_shows_its_names_a_function_a_reaction_and_a_changed_cell(cli):
    assert told(cli(STRIKE)) == [
        "Strike: Knight, Lich",
        "hits 1 showing 5 + 1 showing 6 2",
        "part 1d6 [3] on the place table, 2-4 chest",
        "harm 6 soaked (8 harm - 2 armor) 6",
        "harm 6 harm // 2 3",
        "Lich's warded: harm 6 -> 3",
        "Lich: body chest hp 6 -> 3",
    ]
    assert "dice 3d6 [2, 6, 5] 6, 5, 2" in told(cli(f"{STRIKE} -v"))
    assert cli(f"{STRIKE} --json").json["combatants"]["target"]["cells"] == {"body": [{}, {"hp": 3}, {}]}


def test_steps_that_a_house_rule_patches_in_show_as_usual(cli):
    edit("crypt.yaml", "      - if: hits > 0", "      - id: lands\n        if: hits > 0")
    write_rules(
        "extends: crypt.yaml\nactions: {strike: {patch: [{before: lands, steps: [{roll: {luck: 1d4}}]}]}}"
    )
    assert "luck 1d4 [3] 3" in told(cli(STRIKE.replace("crypt", "rules")))


def test_a_house_rule_adds_changes_and_removes_a_menus_options(cli):
    write_rules("""
        extends: crypt.yaml
        actions:
          take_turn:
            patch: [{into: deed, options: {pray: {steps: [{say: Amen}]}, wait: null, stand_up: {when: true}}}]
    """)
    assert (
        "Choose from: stand_up or pray."
        in cli("resolve -r rules.yaml take_turn actor=knight --choose deed=x", 2).err
    )
    assert "Amen" in cli("resolve -r rules.yaml take_turn actor=knight --choose deed=pray").out


def test_cells_the_scene_newcomers_and_tactics_are_stored_with_a_fight(cli):
    write(
        "tomb.yaml",
        "format: 1\nruleset: crypt.yaml\nsides: {dead: [lich], living: [knight]}\ntactics: {knight: {deed: wait}}",
    )
    cli("fight start tomb.yaml scene.torches=2")
    assert "Skeleton joins dead" in cli("fight auto").out
    assert cli("fight auto --json").json["choices"] == {"deed": ["wait"]}
    cli("fight do strike attacker=knight target=lich --rolls 2,6,5,3")
    assert (
        "Scene: torches 2 -> 1, omens [calm, calm, dread, doom] -> [calm, calm, dread]"
        in cli("fight do read_omen who=knight --rolls doom").out
    )
    assert "Lich gains prone" in cli("fight set lich --remove warded").out
    cli("fight set scene torches=0")
    status = cli("fight next --json").json
    assert (status["winner"], status["scene"]["omens"], status["combatants"]["lich"]["cells"]["body"][1]) == (
        "dead",
        ["calm", "calm", "dread"],
        {"hp": 3},
    )


def test_prefer_is_a_tactic_and_choose_still_comes_first(cli):
    line = "resolve -r crypt.yaml take_turn actor=lich --prefer lich.deed=strike,wait --json"
    assert [cli(line + more).json["choices"]["deed"] for more in ("", " --choose deed=raise_dead")] == [
        ["wait"],
        ["raise_dead"],
    ]
    assert "Did you mean 'wait'?" in cli(line.replace("wait", "wiat"), 2).out
    odds = cli("odds -r crypt.yaml take_turn actor=lich --prefer actor.deed=random --json").json
    assert odds["outputs"]["deed"] == [{"value": "raise_dead", "p": "1/2"}, {"value": "wait", "p": "1/2"}]


def test_a_name_that_a_ruleset_already_has_wins_over_a_new_word(cli):
    write_rules("""
        constants: {scene: 2, count: 1}
        actions: {act: {steps: [{let: {faces: scene + count}}], outputs: [faces]}}
    """)
    assert cli("resolve -r rules.yaml act --json").json["outputs"] == {"faces": 3}


PARTS = ROOT / "examples" / "hit-locations.yaml"


def test_a_roll_that_picks_a_row_of_another_table_names_it(cli):
    told = cli(f"resolve -r {PARTS} strike attacker=poacher target=gatekeeper --rolls 6,6,4,1").out
    assert re.search(r"part .* location table, 4-5 +chest", told)


def test_a_change_with_nothing_to_work_out_is_told_once():
    result = rules("""
        sheet: {wounds: {type: int, default: 0}}
        actions:
          hurt:
            inputs: {who: combatant, wounds: int}
            explain: [wounds]
            steps: [{change: {who.wounds: wounds}}]
    """).resolve("hurt", {"who": {}, "wounds": 3})
    assert [entry.kind for entry in result.trace if not entry.minor] == ["change"]


def test_a_mistake_in_a_condition_is_told_at_the_condition(cli):
    told = cli(f"resolve -r {PARTS} strike attacker=poacher target=gatekeeper target.body=head", 1).err
    assert "fumbling: {while" in told


def test_the_referee_sets_one_cell_of_a_row(cli):
    cli(f"campaign init . -r {PARTS}")
    cli("campaign add ann like=gatekeeper")
    assert "body head armor 2 -> 1" in cli("campaign set ann body.head.armor=1").out
    assert "body chest armor 3 -> 0" in cli("campaign set ann body.chest.armor=0").out
    for path, cure in [
        ("body.haed.armor", "'head'"),
        ("body.head.armr", "'armor'"),
        ("body.head", "a column"),
    ]:
        assert cure in cli(f"campaign set ann {path}=1", 2).err


def test_an_example_that_covers_no_rule_is_warned_of(cli):
    write("parts.yaml", PARTS.read_text(encoding="utf-8").replace("covers: [", "covers: [12, ", 1))
    (warning,) = cli("check parts.yaml --json").json["warnings"]
    assert "no rule 12" in warning["message"]


def test_a_question_shows_the_games_numbers_for_its_options():
    question = rulewright.load("bhakashal").resolve(
        "attack", {"attacker": "wayar", "target": "jaguar"}, rolls=[19], ask=True
    )
    assert "3 disarm, 5 snatch weapon" in wording(question)
