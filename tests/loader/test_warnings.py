"""A house rule that would change nothing, or break its base, is told so at its own line."""

import re
from pathlib import Path

import pytest
from support import edit, failure, rules, write, write_rules

import interpreter as rulewright

HAMSTRING = "tables: {combat_effects: {rows: {hamstring: {steps: [%s]}}}}"


def house(text):
    return rules(f"extends: bhakashal\n{text}")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("tables: {attack_rol: {rows: {23+: critical}}}", "Did you mean 'attack_roll'?"),
        ("constants: {rear_bonsu: 4}", "Did you mean 'rear_bonus'?"),
        ("constants: {luck: 4}", "Nothing reads the new constant 'luck'"),
        ("roster: {gaurd: {ac: 5}}", "Did you mean 'guard'?"),
        ("tables: {weapons: {rows: {broad_sword: {dice: 1d10}}}}", "Did you mean 'broadsword'?"),
        ("tables: {combat_effects: {rows: {knockdown: {text: Down}}}}", "Did you mean 'knock_down'?"),
        ("tables: {weapons: {columns: {sped: {type: int, default: 2}}}}", "Did you mean 'speed'?"),
        ("conditions: {blindd: {modifiers: {to_hit: -2}}}", "Did you mean 'blinded'?"),
        ("sheet: {mvoe: {type: int, default: 9}}", "Did you mean 'move'?"),
        ("actions: {atack: {about: A blow}}", "Did you mean 'attack'?"),
        ("events: [atack_made]", "Did you mean 'attack_made'?"),
        (HAMSTRING % "{let: {damge: damage + 2}}", "never read. Did you mean 'damage'?"),
        (
            "actions: {attack: {patch: [{after: total, steps: [{let: {totl: total + 1}}]}]}}",
            "Did you mean 'total'?",
        ),
        ("tables: {attack_roll: {rows: {23+: crit}}}", "it must be miss, half, hit or critical"),
        ("tables: {omens: {roll: 1d6, rows: {1-6: calm, 7-8: doom}}}", "1d6 can't reach the row '7-8'"),
    ],
)
def test_a_slip_gets_a_warning_at_its_line(text, told):
    (warning,) = house(text).warnings
    assert told in warning.message
    assert (Path(warning.place.file).name, warning.place.line) == ("rules.yaml", 4)


@pytest.mark.parametrize(
    "text",
    [
        HAMSTRING % "{let: {damage: damage + 2}}",
        "constants: {rear_bonus2: 4}\n" + HAMSTRING % "{let: {damage: damage + rear_bonus2}}",
        "roster: {guards: {like: guard, ac: 5}, ogre: {ac: 5}}",
        "tables: {weapons: {rows: {shortsword: {dice: 1d6}, dagger2: {dice: 1d4}}}}",
        "tables: {weapons: {rows: {clubs: {dice: 1d6}}}}\nroster: {ogre: {weapons: [clubs]}}",
        "tables: {omens: {roll: 1d6, rows: {1-5: calm, 6: doom}}}",
        "conditions: {poisoned: {modifiers: {to_hit: -2}}}",
    ],
)
def test_what_is_new_and_meant_gets_none(text):
    assert house(text).warnings == []


def test_a_word_that_the_rules_do_nothing_about(cli):
    write_rules("""
        tables: {outcome: {rows: {1-3: miss, 4-6: graze}}, omens: {roll: 1d2, rows: {1: Crows, 2: Rain}}}
        actions: {act: {steps: [{roll: {die: 1d6}}, {when: "outcome[die] == 'graze'", say: Ouch}]}}
    """, "base")  # fmt: skip
    (warning,) = rules(
        "extends: base.yaml\ntables: {outcome: {rows: {3: graez}}, omens: {rows: {2: Snow}}}"
    ).warnings
    assert "do nothing about 'graez'. Did you mean 'graze'?" in warning.message


@pytest.mark.parametrize(
    "line",
    [
        "resolve -r rules.yaml attack attacker=roluk target=guard --json",
        "odds -r bhakashal save who=roluk --against rules.yaml",
        "simulate fight.yaml -n 1",
        "show -r rules.yaml",
        "book -r rules.yaml",
        "test rules.yaml",
        "table export -r rules.yaml attack_roll",
        "fight start fight.yaml",
        "campaign init -r rules.yaml",
    ],
)
def test_any_command_that_loads_it_warns_once(cli, line):
    house("constants: {rear_bonsu: 4}")
    write("fight.yaml", "format: 1\nruleset: rules.yaml\nsides: {a: [roluk], b: [guard]}")
    assert cli(line).err.count("rules.yaml:4:13: warning: 'rear_bonsu'") == 1


def test_a_campaigns_commands_warn_too_and_strict_fails(cli):
    house("constants: {rear_bonsu: 4}")
    cli("campaign init -r rules.yaml")
    assert "rear_bonsu" in cli("campaign add mira like=roluk").err
    assert "no mistakes" not in cli("check").out
    assert "rear_bonsu" in cli("check --strict", 1).out


def places(text):
    with pytest.raises(rulewright.RulesError) as caught:
        house(text)
    return [(Path(place.file).name, place.line, message) for message, place in caught.value.problems]


def test_steps_in_place_of_a_patch_get_one_error_that_offers_one():
    ((file, line, message),) = places("actions: {attack: {steps: [{say: Hello}]}}")
    assert (file, line, "patch: [{after:" in message) == ("rules.yaml", 4, True)


@pytest.mark.parametrize(
    "breaking",
    [
        "constants: {rear_bonus: null}",
        "constants: {rear_bonus: {value: high, type: text}}",
        "conditions: {blinded: null}",
        "sheet: {ac: null}",
        "tables: {weapons: {rows: {club: null}}}",
        "tables: {attack_roll: {rows: {15-19: null}}}",
        "actions: {save: null}",
        "actions: {attack: {patch: [{replace: total, steps: []}]}}",
    ],
)
def test_what_a_house_rule_breaks_is_told_at_the_line_that_breaks_it(breaking):
    assert {(file, line) for file, line, _ in places(f"fight: {{first: highest}}\n{breaking}")} == {
        ("rules.yaml", 5)
    }


def test_a_lookup_that_a_house_rule_has_emptied_is_told_at_the_house_rule():
    made = house("tables: {attack_roll: {rows: {14 or less: null}}}")
    assert failure(made.resolve, "attack", {"attacker": "guard", "target": "roluk"}, rolls=[2]).startswith(
        "rules.yaml:4:"
    )


def test_a_bases_own_mistake_is_told_in_the_base():
    write_rules("actions: {act: {steps: [{say: '{nothing}'}]}}", "base")
    assert failure(rules, "extends: base.yaml\nactions: {act: {about: Hello}}").startswith("base.yaml:3:")


def test_an_overlap_in_a_spreadsheet_is_told_at_its_line(cli):
    cli("table export -r harp slash -o slash.csv")
    edit("slash.csv", "41 to 50", "41 to 55")
    line = next(
        number
        for number, text in enumerate(Path("slash.csv").read_text().split("\n"), 1)
        if text.startswith("51 to")
    )
    told = failure(rules, "extends: harp\ntables: {slash: {file: slash.csv}}")
    assert re.match(
        rf"slash.csv:{line}:\d+: The rows '41.*55' \(line {line - 1}\) and '51.*' overlap at 51-55", told
    )


@pytest.mark.parametrize("text", ["actions: {act: {steps: [{let: {x: 'shout([1])'}}]}}", "state: {}"])
def test_no_far_fetched_spelling_is_offered(text):
    assert "Did you mean" not in failure(rules, text)
