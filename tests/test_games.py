"""What every shipped game must be, beyond passing its examples."""

import re
from random import Random

import pytest
from support import GAMES, ROOT, rules, write

import interpreter as rulewright
from interpreter.api.tables import lay_out
from interpreter.api.contents import Contents

RULE_COUNTS = {"oa": 33, "staredown": 15, "solar-blades": 18, "bhakashal": 26, "harp": 21}
SHIPPED = [*GAMES, "oa-duels"]
CRITICAL_TABLES = ["crush", "puncture", "slash", "martial_arts", "heat", "cold", "electrical", "impact"]


def test_the_headline_attack(cli):
    line = "resolve -r bhakashal attack attacker=roluk target=jaguar situation=2 --rolls 10"
    result = cli(f"{line} --json").json
    assert result["outputs"] == {"total": 26, "result": "critical", "damage": 11}
    assert (result["choices"], result["rolls"], result["combatants"]["target"]["hp"]) == (
        {"critical": ["cleave"]},
        [10],
        12,
    )
    assert len(cli(line).out.splitlines()) <= 8


@pytest.mark.parametrize("game", SHIPPED)
def test_no_warning_and_no_unreached_step(cli, game):
    assert cli(f"check {game} --json").json["warnings"] == []
    assert cli(f"test {game} --coverage --json").json["unreached"] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_numbered_rule_has_an_example(game):
    readme = (ROOT / "rulesets" / game / "README.md").read_text(encoding="utf-8")
    numbered = [int(number) for number in re.findall(r"^(\d+)\. ", readme, re.MULTILINE)]
    covered = {rule for example in rulewright.load(game).test() for rule in example.covers}
    assert numbered == sorted(covered) == list(range(1, RULE_COUNTS[game] + 1))
    assert "unofficial" in readme.lower()


@pytest.mark.parametrize("game", SHIPPED)
def test_every_command_that_show_offers_is_understood(cli, game):
    contents = Contents(rulewright.load(game))
    for action in [action for action in contents.program.actions.values() if not action.internal]:
        assert (
            cli(contents.command(action, game).removeprefix("rulewright ") + " --seed 1", status=None).status
            != 2
        )


@pytest.mark.parametrize("game", SHIPPED)
def test_mixed_sides_fight_to_an_end(game):
    ruleset, random = rulewright.load(game), Random(game)
    for _ in range(12):
        sides = {
            side: random.choices(list(ruleset.program.roster), k=random.randint(1, 3))
            for side in "abc"[: random.randint(2, 3)]
        }
        result = ruleset.simulate(write("mixed.yaml", f"format: 1\nsides: {sides}"), 5, seed=1)
        assert "1000" not in result.rounds.spread, sides


def test_a_new_combat_effect_takes_one_row():
    made = rules("""
        extends: bhakashal
        tables:
          combat_effects:
            rows:
              hamstring: {steps: [{let: {damage: damage + 2}}, {apply: knocked_down, to: target}]}
    """)
    result = made.resolve(
        "attack",
        {"attacker": "roluk", "target": "jaguar"},
        rolls=[15, 3],
        choices={"critical": ["hamstring"]},
    )
    assert result.outputs["damage"] == 3 + 1 + 4 + 2
    assert "knocked_down" in result.combatants["target"]["conditions"]


@pytest.mark.parametrize("name", CRITICAL_TABLES)
def test_no_critical_table_gets_milder(name):
    laid = lay_out(rulewright.load("harp"), name)
    assert (laid.table.keys.spans[0].low, laid.table.keys.spans[-1].high) == (-19, 120)
    for column in ("hits", "stun", "bleeding", "penalty"):
        harm = [abs(cells[laid.headers.index(column)]) for _, cells in laid.rows]
        assert harm == sorted(harm)


def test_a_result_that_rests_on_an_invented_number_says_so(cli):
    line = "resolve -r harp attack attacker=athan target=kobold --rolls"
    assert "invented" not in cli(f"{line} 80").out
    assert "Rests on invented numbers: slash table" in cli(f"{line} 50").out
    assert "invented" in cli("show -r harp slash").out
