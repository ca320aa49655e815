"""How to play, what is fair, and a whole day, on fights whose answers are known."""

import pytest
from support import ROOT, write, write_rules
from test_lab import PAIR, covers, house_rule, one_throw

import interpreter as rulewright

# The hero takes 1 wound on half of the throws, and the foe always falls. Two wounds are the end.
GAUNTLET = """
    sheet: {hp: {type: int, default: 2}, potions: {type: int, default: 0}, blade: {one_of: [dull, keen], default: dull}}
    conditions: {lucky: {}}
    roster: {hero: {}, rat: {}}
    actions:
      clash:
        inputs: {actor: combatant}
        steps:
          - roll: {die: 1d2}
          - if: die == 1 and actor.blade == 'dull' and not actor.conditions.lucky
            then: [{change: {actor.hp: -1}}]
          - {when: actor.hp > 0, each: foe, in: foes(actor), do: [{set: {foe.hp: 0}}]}
      drink:
        inputs: {who: combatant, cure: int}
        steps:
          - require: who.potions > 0 and who.hp < 2
          - change: {who.hp: cure, who.potions: -1}
    fight: {turn: clash, out: self.hp <= 0}
"""
# Only a blow at the frail foe, who has the larger mark, ends the fight in the hero's favour.
TARGETS = """
    sheet: {hp: {type: int, default: 1}, mark: {type: int, default: 0}}
    roster: {hero: {}, decoy: {mark: 1}, chief: {mark: 5}}
    actions:
      strike:
        inputs: {actor: combatant}
        steps:
          - {choose: target, from: foes(actor)}
          - each: loser
            in: foes(actor) if target.mark == 5 else [actor]
            do: [{set: {loser.hp: 0}}]
    fight: {turn: strike, out: self.hp <= 0}
"""
DAY = "simulate -r rules.yaml --side party=hero --side rats=rat --then next.yaml --then next.yaml --seed 1 -n 3000"


@pytest.fixture
def gauntlet():
    write("next.yaml", "format: 1\nsides: {rats: [{like: rat, count: 2}]}")
    return write_rules(GAUNTLET)


def test_the_best_option_is_found_and_measured_on_other_fights():
    best = one_throw((0, 5, 30, -10)).lab(PAIR, seed=1).best("first", 2000).result()
    assert best.tactics == {"first": {"stance": ["s2"]}}
    assert covers(best.interval, 0.8) and best.default_wins == pytest.approx(0.5, abs=0.04)


def test_the_best_of_equal_options_is_not_flattered():
    found = [
        one_throw((0,) * 8, apart=True).lab(PAIR, seed=seed).best("first", 300).result() for seed in range(8)
    ]
    assert sum(one.wins for one in found) / 8 == pytest.approx(0.5, abs=0.025)


def test_the_lines_that_best_prints_can_be_pasted_over_a_members_own_tactic(cli):
    write_rules(TARGETS)
    text = "format: 1\nruleset: rules.yaml\nsides: {us: [hero], them: [{like: decoy, count: 3}, chief]}\n"
    write("raid.yaml", text + "tactics: {hero: {target: random}}")
    told = cli("simulate raid.yaml --best us -n 400 --seed 1 --html best.html").out
    assert told.startswith("Us can win 100")
    write("raid.yaml", text + told[told.index("tactics:\n") : told.index("400 fights")])
    assert cli("simulate raid.yaml -n 50 --json").json["wins"]["us"] == 1


def test_a_ranking_of_targets_tries_ways_to_pick_one(cli):
    write_rules(TARGETS)
    found = cli(
        "simulate -r rules.yaml --side us=hero --side them=decoy:3,chief --rank us.target -n 60 --json"
    ).json
    assert {one["option"] for one in found["ranking"] if one["wins"] == 1} == {"chief", "highest mark"}


@pytest.mark.parametrize(("aim", "value"), [(0.5, 50), ("80%", 80)])
def test_a_fair_value_is_the_one_whose_chance_is_the_aim(aim, value):
    fair = one_throw().lab(PAIR, seed=1).fair("needed", range(0, 101, 10), wins=aim).result()
    assert (fair.value, fair.is_near) == (value, True) and covers(fair.interval, value / 100)
    assert [one.value for one in fair.neighbours] == [value - 10, value, value + 10]


def test_fair_says_when_nothing_comes_near_and_asks_other_rules_too(cli):
    one_throw()
    house_rule("tables: {stances: {rows: {s0: [35]}}}")
    write("pair.yaml", "format: 1\nruleset: rules.yaml\nsides: {first: [{name: a}], second: [{name: b}]}")
    asked = "simulate pair.yaml --fair needed=5,15,25 -n 300 --seed 1"
    assert cli(asked).out.startswith(
        "No value for needed from 5 to 25 comes near an even fight. The nearest is 25"
    )
    found = cli(f"{asked} --against house.yaml --json").json
    assert (found["fair"]["is_near"], found["against"]["fair"]["value"]) == (False, 15)


@pytest.mark.parametrize(
    ("more", "wins", "reached"),
    [
        ("", 4 / 8, 3 / 4),
        ("hero.potions=1 --between 'drink cure=1'", 7 / 8, 1),
        ("hero.conditions=lucky", 1, 1),
    ],
)
def test_a_day_carries_wounds_conditions_and_spent_uses(cli, gauntlet, more, wins, reached):
    found = cli(f"{DAY} {more} --json").json
    assert found["wins"]["party"] == pytest.approx(wins, abs=0.03)
    assert [one["reached"] for one in found["day"]] == pytest.approx([1, 1, reached], abs=0.03)
    last = found["day"][-1]
    assert [last["wins"], last["falls"]["hero"]] == pytest.approx(
        [wins / reached, 1 - wins / reached], abs=0.03
    )


def test_a_day_answers_with_a_sentence_and_alike_with_any_number_of_jobs(cli, gauntlet):
    told = cli(f"{DAY} --jobs 1").out
    assert told.startswith("Party wins all 3 fights on ") and told == cli(f"{DAY} --jobs 2").out


def test_all_is_every_word_sorted_by_wins(cli, gauntlet):
    asked = "simulate -r rules.yaml --side party=hero --side rats=rat hero.hp=1 --vary hero.blade=all -n 200"
    assert [one["value"] for one in cli(f"{asked} --json").json["sweep"]] == ["keen", "dull"]
    assert cli(asked).out.startswith("Party wins most with keen, 100")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--best mice", "no side 'mice'"),
        ("--fair hero.blade", "blade can't be '1'"),
        ("--fair rat.count=1,many", "'many' is none"),
        ("--fair rat.count --wins 150%", "between 0% and 100%"),
        ("--wins 80%", "--fair"),
        ("--between drink", "--then"),
        ("--then next.yaml --between nap", "no action 'nap'"),
        ("--then next.yaml --between drink", "cure"),
        ("--then next.yaml --exact", "no exact answer"),
        (f"--then {ROOT / 'examples/harp-toll-bridge.yaml'}", "is for harp"),
        ("--then two.yaml", "none is party"),
        ("--vary hero.hp=all", "has no end"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused_at_once(cli, gauntlet, monkeypatch, options, told):
    monkeypatch.delattr("interpreter.lab.fight_runner.FightRunner.play")
    write("two.yaml", "format: 1\nsides: {us: [hero], rats: [rat]}")
    asked = f"simulate -r rules.yaml --side party=hero --side rats=rat {options}"
    ran = cli(asked, status=None)
    assert ran.status and told in ran.err


def test_an_extra_roll_in_one_turn_leaves_the_other_turns_dice_alone():
    base = rulewright.load(ROOT / "examples/skirmish.yaml")
    house = write(
        "house.yaml",
        f"format: 1\nname: house\nextends: {ROOT / 'examples/skirmish.yaml'}\n"
        "actions: {attack: {patch: [{after: total, steps: [{when: result == 'miss', roll: {spare: 3d6}}]}]}}",
    )
    found = (
        base.lab(ROOT / "examples/ambush.yaml", seed=1)
        .compare(200, against=[rulewright.load(house)])
        .result()
    )
    ours, theirs = (answers[()] for answers in found.answers.values())
    assert (ours.wins, ours.rounds) == (theirs.wins, theirs.rounds)


def test_an_option_that_is_the_referees_to_allow_is_not_tried():
    rules = """
        sheet: {hp: {type: int, default: 1}}
        roster: {one: {}}
        actions:
          act:
            inputs: {actor: combatant}
            steps:
              - choose: deed
                options:
                  lunge: {steps: [{set: {actor.hp: 0}}]}
                  ambush: {by_ruling: %s, steps: [{each: foe, in: foes(actor), do: [{set: {foe.hp: 0}}]}]}
        fight: {turn: act, out: self.hp <= 0}
    """
    sides = {"sides": {"a": ["one"], "b": ["one"]}}
    found = [
        rulewright.load(write_rules(rules % flag)).lab(sides).best("a", 10).result()
        for flag in ("false", "true")
    ]
    assert [best.tactics for best in found] == [{"a": {"deed": ["ambush"]}}, {}]
