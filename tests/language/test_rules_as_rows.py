"""Modifiers, effects and conditions that are data. Each expected value is worked out from pit.yaml by hand."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from support import ROOT, failure, rules, write, write_rules

import interpreter as rulewright

PIT = "extends: pit\n"
PAIR = {"attacker": "gladiator", "target": "brown_bear"}
DUEL = {"sides": {"men": ["gladiator"], "beasts": ["brown_bear"]}}
MISS = [2, 2]  # a round in which both miss


def total(ruleset, die=5, inputs=None, **supplied):
    return ruleset.resolve("attack", PAIR | (inputs or {}), rolls=[die], **supplied).outputs["total"]


def terms(result, name="total"):
    return [(term.value, term.label) for entry in result.trace if entry.name == name for term in entry.terms]


def started(ruleset):
    fight = ruleset.fight(DUEL, seed=1)
    fight.start()
    return fight


def hp(fight, name="brown_bear"):
    return fight.status().combatants[name]["hp"]


def test_each_row_that_counts_is_a_term_and_the_others_of_its_kind_are_outdone():
    result = rulewright.load("pit").resolve(
        "attack", PAIR | {"attacker.hp": 10}, rolls=[2], plus=["cheered", "In the dark", 2]
    )
    assert terms(result) == [(2, "die"), (5, "skill"), (-4, "in the dark"), (3, "furious"), (2, "ruling")]
    assert any("outdone: 1 cheered" in entry.text and not entry.minor for entry in result.trace)


def test_the_best_bonus_and_the_worst_penalty_of_a_kind_both_count():
    rows = "{a: {value: 1, kind: k}, b: {value: 2, kind: K}, c: {value: -3, kind: k}, d: {value: -5, kind: k}, e: 2}"
    ruleset = rules(f"{PIT}tables: {{attack_modifiers: {{rows: {rows}}}}}")
    assert total(ruleset, plus=list("abcde")) == 5 + 5 + 2 - 5 + 2


def test_a_named_row_follows_its_combatant_and_a_ruling_counts_once():
    ruleset = rules("""
        extends: pit
        actions:
          exchange:
            inputs: {attacker: combatant, target: combatant}
            outputs: [totals]
            steps:
              - {call: attack, pass: [attacker, target], as: first}
              - {call: attack, with: {attacker: target, target: attacker}, as: riposte}
              - {call: attack, pass: [attacker, target], as: extra}
              - let: {totals: [first.total, riposte.total, extra.total]}
    """)
    plus = ["higher_ground", 2]
    assert ruleset.resolve("exchange", PAIR, rolls=[2, 2, 2], plus=plus).outputs["totals"] == [10, 6, 8]
    odds = ruleset.odds("attack", PAIR, of=["total >= 15"], plus=plus)
    assert odds.outputs["total >= 15"][-1].p == Fraction(14, 20) and not odds.warnings


def test_a_ruling_never_makes_a_natural_twenty():
    result = rulewright.load("pit").resolve("attack", PAIR, rolls=[18, 1], plus=[2])
    assert (result.outputs["total"], result.rolls, result.warnings) == (25, [18, 1], [])


def test_a_wrong_name_is_an_error_and_an_unused_one_a_warning(cli):
    assert "Did you mean 'higher_ground'" in failure(total, rulewright.load("pit"), plus=["hihger_ground"])
    for command in ("resolve", "odds --of who.hp"):
        assert (
            "No roll took higher ground"
            in cli(f"{command} -r pit wound who=wolf damage=1 --plus higher_ground").err
        )


@pytest.mark.parametrize(
    ("answer", "expected"), [("5 +hig", 11), ("5 -2", 8), ("5+3 +in_the", 9), ("=5 +1", 11)]
)
def test_modifiers_are_named_at_a_prompt(answer, expected):
    question = rulewright.load("pit").resolve("attack", PAIR, ask=True)
    assert "higher_ground" in question.modifiers
    assert question.answer(answer).outputs["total"] == expected


def test_a_roll_without_modifiers_takes_none():
    damage = rulewright.load("pit").resolve("attack", PAIR, ask=True).answer("15")
    assert "takes no modifiers" in failure(damage.answer, "3 +2")


def test_a_modifier_may_be_dice():
    ruleset = rules(PIT + "tables: {attack_modifiers: {rows: {blessed: 1d4}}}")
    assert ruleset.resolve("attack", PAIR, rolls=[2, 3], plus="blessed").outputs["total"] == 10
    assert total(ruleset) == 10


def test_two_authors_modifiers_combine_with_no_warning():
    for name in "ab":
        write_rules(
            PIT + f"tables: {{attack_modifiers: {{rows: {{by_{name}: {{value: 1, when: true}}}}}}}}", name
        )
    ruleset = rules("extends: [a.yaml, b.yaml]")
    assert (total(ruleset), ruleset.warnings) == (12, [])


def test_the_first_row_that_holds_is_taken_and_a_house_rules_row_is_reached():
    write_rules(
        """
        tables:
          band: {take: first, inputs: {n: int}, rows: {low: {value: "'low'", when: n < 3}, high: "'high'"}}
          some: {take: first, inputs: {n: int}, rows: {one: {value: 0, when: n == 1}}}
        actions:
          act: {inputs: {n: int}, outputs: [word], steps: [{let: {word: band(n)}}]}
          odd: {inputs: {n: int}, outputs: [zero], steps: [{let: {zero: some(n)}}]}
    """,
        "base",
    )
    ruleset = rules(
        """extends: base.yaml\ntables: {band: {rows: {middle: {value: "'middle'", when: n < 6}}}}"""
    )
    assert [ruleset.resolve("act", {"n": n}).outputs["word"] for n in (1, 4, 9)] == ["low", "middle", "high"]
    assert ruleset.odds("odd", {"n": 1}).outputs["zero"][0].value == 0
    assert "No row of some holds" in failure(ruleset.resolve, "odd", {"n": 2})


def test_a_modifier_can_be_swept(cli):
    line = "odds -r pit attack attacker=gladiator target=brown_bear --plus hig --of 'total >= 15' --json"
    sweep = cli(f"{line} --vary attack_modifiers.higher_ground=0,4").json["sweep"]
    assert [point["outputs"]["total >= 15"][-1]["p"] for point in sweep] == ["11/20", "3/4"]


def test_a_stored_fire_burns_in_three_later_rounds_however_often_it_is_resumed():
    ruleset = rulewright.load("pit")
    fight, left = started(ruleset), []
    fight.set("brown_bear", apply=["on_fire"])
    for rolls in (MISS, [*MISS, 6], [*MISS, 5], [*MISS, 4], MISS):
        fight = ruleset.resume(json.loads(json.dumps(fight.save())))
        assert fight.auto("round", rolls=rolls).rolls == rolls
        left.append(hp(fight))
    assert left == [40, 34, 29, 25, 25]


def test_setting_fire_again_spares_no_round_and_the_fallen_do_not_burn():
    fight = rulewright.load("pit").fight({"sides": {"men": ["gladiator"], "beasts": ["brown_bear", "wolf"]}})
    fight.start()
    fight.set("brown_bear", apply=["on_fire"])
    fight.set("wolf", {"hp": 0}, apply=["on_fire"])
    fight.auto("round", rolls=MISS)
    fight.set("brown_bear", apply=["on_fire"])
    fight.auto("round", rolls=[*MISS, 6])
    assert (hp(fight), hp(fight, "wolf")) == (34, 0)


def test_a_lost_turn_is_one_turn_even_if_it_is_lost_in_ones_own():
    fight = started(rules(PIT + "tables: {fumbles: {rows: {1: {inflicts: Loses 1 Turn}}}}"))
    assert fight.auto("round", rolls=[1, 1, 2]).rolls == [1, 1, 2]
    assert (fight.status().round, fight.status().turn) == (2, ["brown_bear"])
    fight.auto("turn", rolls=[2])
    assert (fight.status().round, fight.status().turn) == (3, ["gladiator"])


def test_a_sleeper_stays_in_the_fight_is_asked_nothing_and_wakes_when_harmed():
    fight = started(rulewright.load("pit"))
    fight.set("brown_bear", apply=["asleep"])
    result = fight.auto("round", rolls=[2], ask=["brown_bear"])
    assert (result.rolls, result.status.over) == ([2], False)
    assert "Brown bear is asleep, and loses the turn" in [entry.text for entry in result.trace]
    assert fight.auto("turn", rolls=[15, 1]).status.turn == ["brown_bear"]


def test_what_lasts_for_the_fight_ends_with_it_whatever_it_was_given():
    fight = started(rulewright.load("pit"))
    fight.set("gladiator", apply=["knocked_down"], rounds=50)
    fight.set("brown_bear", {"hp": 0})
    assert fight.next().status.combatants["gladiator"]["conditions"] == []


def test_effects_have_exact_odds():
    # Only a natural 20 and then a 2 on the criticals can do more than 6: 1d6 + 1d4 is 10 one time in 24.
    odds = rulewright.load("pit").odds("attack", PAIR, of=["target.hp"])
    assert (odds.outputs["target.hp"][0].value, odds.outputs["target.hp"][0].p) == (
        30,
        Fraction(1, 20 * 4 * 24),
    )


def test_a_row_of_an_event_table_may_change_the_event():
    ruleset = rules("""
        sheet: {hp: {type: int, default: 9}}
        events: [{struck: {inputs: {damage: int}, outputs: [damage]}}]
        tables:
          luck: {on: struck, when: damage > 1, roll: 1d2, rows: {1: Ouch, 2: {steps: [{let: {damage: 0}}]}}}
        actions:
          hit: {inputs: {who: combatant, damage: int}, outputs: [left], steps: [{emit: struck, to: who, pass: [damage], as: it}, {let: {left: it.damage}}]}
    """)
    left = [ruleset.odds("hit", {"who": {}, "damage": damage}).outputs["left"] for damage in (1, 4)]
    assert [[(one.value, one.p) for one in chances] for chances in left] == [[(1, 1)], [(0, 0.5), (4, 0.5)]]


def test_effects_travel_through_a_spreadsheet(cli):
    cli("table export -r pit criticals -o criticals.csv")
    text = Path("criticals.csv").read_text(encoding="utf-8-sig")
    assert "1d4 damage; knocked down" in text
    write("criticals.csv", text.replace("on fire", '"2 damage, ON FIRE"'))
    result = rules(PIT + "tables: {criticals: {file: criticals.csv}}").resolve(
        "attack", PAIR, rolls=[20, 1, 1]
    )
    assert [result.combatants["target"][key] for key in ("hp", "conditions")] == [37, ["on_fire"]]
    write("criticals.csv", text.replace("on fire", "on fier"))
    assert "criticals.csv:2:1: There is no condition called 'on fier'. Did you mean 'on_fire'" in failure(
        rulewright.load, "rules.yaml"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tables: {criticals: {rows: {1: {inflicts: 1d6 damge}}}}", "is no effect"),
        ("tables: {criticals: {rows: {1: {inflicts: asleep until harmd}}}}", "Did you mean 'harmed'"),
        ("tables: {criticals: {rows: {1: {inflicts: asleep for ever}}}}", "'for ever' is no duration"),
        ("conditions: {asleep: {lasts: 3}}", "Write it like '3 rounds'"),
        ("tables: {fumbles: {on: fumbeld}}", "Did you mean 'fumbled'"),
        (
            "tables: {attack_modifiers: {rows: {a: {value: 1, when: atacker.hp > 1}}}}",
            "Did you mean 'attacker'",
        ),
        ("tables: {attack_modifiers: {rows: {a: {value: 1, wen: true}}}}", "Did you mean 'when'"),
        ("tables: {attack_modifiers: {rows: {a: true}}}", "A modifier is a number"),
        ("tables: {t: {roll: 1d2, rows: {1-2: {inflicts: asleep}}}}", "nobody to inflict this on"),
        ("health: null", "health: {field: hp"),
        ("health: {harm: attack}", "must need only who and how much"),
        ("fight: {tactics: {everyone: {targt: random}}}", "Did you mean 'target'"),
    ],
)
def test_a_mistake_is_told_in_the_users_own_file(text, words):
    told = failure(rules, PIT + text)
    assert words in told and told.startswith("rules.yaml:")


def test_a_name_that_a_ruleset_has_wins_over_a_new_key():
    ruleset = rules("""
        sheet: {hp: int}
        roster: {file: {hp: 3}}
        tables: {t: {columns: {inflicts: int}, rows: {a: {inflicts: 4}}}}
        functions: {standing: {inputs: {by: int}, is: by + 1}}
        actions: {act: {inputs: {who: combatant}, outputs: [n], steps: [{let: {n: "standing(who.hp) + t['a'].inflicts"}}]}}
    """)
    assert ruleset.resolve("act", {"who": "file"}).outputs == {"n": 8}


SHIELDS = """
    extends: pit
    actions:
      wound:
        steps:
          - {choose: shield, from: ['keep', 'splinter'], shows: [damage], for: who}
          - {when: shield == 'keep', change: {who.hp: -damage}}
    fight:
      tactics:
        everyone: {shield: {first: [{take: splinter, when: damage >= self.hp}, {take: keep}]}}
"""


@pytest.mark.parametrize(
    ("damage", "prefer", "left"), [(39, None, 1), (40, None, 40), (40, {"beasts.shield": "keep"}, 0)]
)
def test_a_games_tactics_see_the_situation_and_give_way_to_an_encounters(damage, prefer, left):
    fight = started(rules(SHIELDS))
    fight.do("wound", {"who": "brown_bear", "damage": damage}, prefer=prefer)
    assert hp(fight) == left


def test_resolve_does_not_use_a_games_tactics():
    assert rules(SHIELDS).resolve("wound", {"who": "wolf", "damage": 50}).choices == {"shield": ["keep"]}


def test_min_max_and_sorted_go_by_a_key():
    ruleset = rules("""
        extends: pit
        actions:
          look:
            inputs: {all: {list_of: combatant}}
            outputs: [weakest, ablest, order]
            steps:
              - let: {weakest: min(who in standing(all) by who.hp), ablest: max(who in all by who.skill)}
              - let:
                  order: sorted(who in all by [-who.skill, who.hp])
    """)
    people = [
        {"like": "wolf", "name": name, "hp": hp, "skill": skill}
        for name, hp, skill in [("a", 5, 2), ("b", 0, 2), ("c", 3, 1)]
    ]
    assert ruleset.resolve("look", {"all": people}).outputs == {
        "weakest": "c",
        "ablest": "a",
        "order": ["b", "a", "c"],
    }


HOUSE_RULE = """
    extends: pit
    conditions: {poisoned: {damage_each_round: 2, lasts: 1d4 rounds}}
    tables:
      attack_modifiers: {rows: {flanking: 2, in_the_dark: -6}}
      criticals: {rows: {3: {text: A dirty blade, inflicts: poisoned}}}
      groans: {on: harmed, when: damage > 5, roll: 1d2, rows: {1-2: A groan}}
    roster: {gladiator: {skill: 6}}
"""


def test_the_handout_has_sentences_and_no_yaml(cli):
    write_rules(HOUSE_RULE)
    text = " ".join(cli("book -r rules.yaml --changes").out.split())
    for sentence in (
        "Flanking: +2, when the referee calls it.",
        "In the dark: -6, when the referee calls it. It was -4",
        "3, inflicts loses 1 turn poisoned",
        "Takes 2 damage each round, lasts for 1d4 rounds.",
        "rolls 1d2 on this, if damage > 5",
        "skill 5 6",
    ):
        assert sentence in text
    assert not set("{}_") & set(text) and "Into the brazier" not in text
    for options in ("-o all.html", "--changes -o some.html"):
        cli(f"book -r rules.yaml {options}")
        assert "Flanking: +2, when the referee" in Path(options.split()[-1]).read_text(encoding="utf-8")


def test_a_rule_is_shown_as_it_is_written_and_can_be_pasted(cli):
    text = cli("show -r pit --yaml attack_modifiers").out
    assert "      foe_is_down: {value: 2, when: target.conditions.knocked_down}\n" in text
    assert total(rules(PIT + text.replace("higher_ground: 1", "higher_ground: 7")), 2, plus="hig") == 14


def test_a_pack_keeps_all_of_it(cli):
    for name in ("pit.yaml", "pit-beasts.csv"):
        shutil.copy(ROOT / "examples" / name, ".")
    write_rules(HOUSE_RULE.replace("pit", "pit.yaml"))
    cli("pack rules.yaml -o out/packed.yaml")
    one, other = (
        rulewright.load(name).simulate(
            {"sides": {"a": ["gladiator"], "b": ["wolf", "giant_rat"]}}, 30, seed=1
        )
        for name in ("rules.yaml", "out/packed.yaml")
    )
    assert one.as_dict() == other.as_dict()
