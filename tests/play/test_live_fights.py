"""`Fight`, its questions and its traces, through the API alone."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import DUELLISTS, ROOT, copy_skirmish, failure, rules

import interpreter as rulewright
from interpreter import Campaign, InputError, Question, Resolution

AMBUSH = {"sides": {"watch": ["veteran"], "gang": [{"like": "thug", "count": 2}]}}
BLOW = {"attacker": "veteran", "target": "thug_1"}

IN_MEMORY = """
import sys
import interpreter as rulewright

house = "format: 1\\nname: house\\nextends: bhakashal\\ntables: {attack_roll: {rows: {%s+: critical}}}"
results = []
for least in (25, 23):
    rules = rulewright.load("house.yaml", files={"house.yaml": house % least})
    fight = rules.fight({"sides": {"party": ["roluk"], "wild": ["jaguar"]}}, seed=1)
    fight.start()
    results.append(fight.do("attack", {"attacker": "roluk", "target": "jaguar"}, rolls=[9]).outputs["result"])
    fight.auto("end")
print(*results, rules.resume(fight.save()).status().over, *{"sqlite3", "click"} & set(sys.modules))
"""


@pytest.fixture
def skirmish():
    copy_skirmish()
    return rulewright.load("skirmish.yaml")


@pytest.fixture
def fight(skirmish):
    """The veteran is at 4, and the thugs at 6 and 7."""
    fight = skirmish.fight(AMBUSH, seed=1)
    fight.start(rolls=[1, 5, 6])
    return fight


def test_a_table_is_edited_and_a_fight_played_with_no_disk_sqlite_or_click():
    environment = {"PYTHONPATH": str(ROOT), "RULEWRIGHT_CACHE": "cache", "PYTHONDONTWRITEBYTECODE": "1"}
    ran = subprocess.run([sys.executable, "-c", IN_MEMORY], env=environment, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr, list(Path().iterdir())) == ("hit critical True\n", "", [])


def test_files_take_the_place_of_the_disks_and_errors_quote_them(skirmish):
    edited = Path("skirmish.yaml").read_text().replace("rear_bonus: 2", "rear_bonus: 9")
    assert (
        rulewright.load("bloodier.yaml", files={"skirmish.yaml": edited})
        .program.constants["rear_bonus"]
        .value
        == 9
    )
    assert rulewright.load("bloodier.yaml").program.constants["rear_bonus"].value == 2
    assert "| " + " " * 10 + "total: dye" in failure(
        rulewright.load, "skirmish.yaml", files={"skirmish.yaml": edited.replace("total: die", "total: dye")}
    )
    files = {
        "game/ruleset.yaml": "format: 1\nname: game\ninclude: ['parts/*.yaml']",
        "game/parts/a.yaml": "tables: {t: {roll: 1d2, file: t.csv}}",
        "game/t.csv": b"1,Rats\n2,Wolf",
    }
    assert rulewright.roll_table(rulewright.load("game", files=files), "t", rolls=[2]).cells == {
        "value": "Wolf"
    }


def test_loading_with_something_left_out_does_not_spoil_the_next_load(skirmish):
    rules("extends: {ruleset: skirmish.yaml, without: [actions.attack.about, roster.thug]}")
    again = rules("extends: skirmish.yaml", "again").program
    assert (again.actions["attack"].about[:8], list(again.roster)) == ("One blow", ["veteran", "thug"])


def test_only_those_in_ask_are_asked_and_nothing_changes_until_the_last_answer(skirmish):
    fight = skirmish.fight(AMBUSH, seed=1)
    before, asked, reply = fight.save(), [], fight.start(ask=["gang"])
    for answer in ("6", ""):
        assert fight.save() == before
        asked.append((reply.who, reply.kind, reply.name, reply.dice, len(reply.trace)))
        reply = reply.answer(answer)
    assert [question[:4] for question in asked] == [
        ("thug_1", "roll", "die", "1d6"),
        ("thug_2", "roll", "die", "1d6"),
    ]
    assert asked[0][4] < asked[1][4]
    assert (type(reply), reply.rolls[1], reply.drawn) == (Resolution, 6, 2)


def test_a_wrong_answer_leaves_the_question_standing(fight):
    whom = fight.auto(ask=["veteran"])
    assert (whom.kind, whom.options) == ("choice", ["thug_1", "thug_2"])
    with pytest.raises(InputError, match="can't be 'nobody'"):
        whom.answer("nobody")
    die = whom.answer("thug 2")
    for wrong in ("21", "1 1", "=40"):
        with pytest.raises(InputError):
            die.answer(wrong)
    assert die.answer(12).answer("=7").choices == {"target": ["thug_2"]}
    assert fight.status().combatants["thug_2"]["hp"] == 2


def test_a_question_from_before_another_move_is_not_taken(fight):
    question = fight.do("attack", BLOW, ask=["veteran"])
    fight.next()
    assert "moved on" in failure(question.answer, "1")
    assert "Did you mean 'veteran'?" in failure(fight.do, "attack", BLOW, ask=["veterun"])


def test_undo_redo_join_and_set(fight):
    before = fight.save()
    fight.join("gang", {"like": "thug", "name": "boss"})
    fight.set("boss", {"hp": 2, "side": "watch"}, apply=["blinded"], rounds=1)
    after = fight.save()
    assert {"hp": 2, "side": "watch", "skill": 2}.items() <= fight.status().combatants["boss"].items()
    assert (fight.undo()["command"], fight.undo()["command"], fight.save()) == ("set", "join", before)
    assert (fight.redo()["command"], fight.redo()["command"], fight.save()) == ("join", "set", after)
    assert "nothing to redo" in failure(fight.redo)


def test_a_saved_fight_goes_on_as_the_unsaved_one_does(skirmish, fight):
    fight.do("attack", BLOW, rolls=[20, 1, 4])
    again = skirmish.resume(json.loads(json.dumps(fight.save())))
    assert (again.auto("end").rolls, again.status()) == (fight.auto("end").rolls, fight.status())
    assert all(
        "Pass what save() gave" in failure(skirmish.resume, saved)
        for saved in ({}, {"format": 1, "fight": {}})
    )


def test_a_fight_can_be_saved_before_it_starts():
    game = rulewright.load("bhakashal")
    fight = game.fight({"sides": {"a": ["roluk"], "b": ["guard"]}}, seed=1)
    assert game.resume(fight.save()).next() == game.resume(fight.save()).start()
    assert game.resume(fight.save()).start() == fight.start()


def test_a_fight_in_memory_and_one_in_a_campaign_are_the_same(cli, skirmish):
    fight, campaign = skirmish.fight("ambush.yaml", seed=3), Campaign.create(".", "skirmish.yaml")
    assert fight.start().rolls == campaign.start("ambush.yaml", seed=3).rolls
    assert fight.auto("round").rolls == campaign.fight.auto("round").rolls
    assert fight.status().as_dict() == cli("fight status --json").json


def test_a_campaign_is_not_locked_while_a_question_waits(cli, skirmish):
    campaign = Campaign.create(".", "skirmish.yaml")
    campaign.add("mira", {"like": "veteran", "skill": 12})
    campaign.start({"sides": {"party": ["mira"], "gang": ["thug"]}}, rolls=[1, 6])
    question = campaign.fight.auto(ask=campaign.fight.status().players)
    assert question.answer("1").status.turn == ["thug"]
    question = campaign.fight.auto(ask=True)
    cli("fight next")
    assert "moved on" in failure(question.answer, "1")


def test_a_trace_is_data(skirmish):
    trace = skirmish.resolve("attack", DUELLISTS | {"attacker.hp": 2, "rear": True}, rolls=[9, 5]).trace
    die, total, result = trace[:3]
    lines = Path("skirmish.yaml").read_text().split("\n")
    assert (die.who, die.dice, die.faces, lines[die.place.line - 1].strip()) == (
        "veteran",
        "1d20",
        [9],
        "die: 1d20",
    )
    assert [
        (term.value, term.label, lines[term.place.line - 1].split(":")[0].strip()) for term in total.terms
    ] == [
        (9, "die", "die"),
        (9, "skill", "veteran"),
        (-1, "winded", "winded"),
        (2, "rear bonus", "rear_bonus"),
    ]
    assert (result.table, result.row, trace[-1].changes) == ("outcome", "15-19", [("hp", 9, 6)])
    assert total.as_dict()["terms"][3] == {
        "value": 2,
        "label": "rear bonus",
        "place": {"file": "skirmish.yaml", "line": 7, "column": 3},
    }


def test_whose_die_it_is():
    made = rules("""
        events: [poked]
        tables: {effects: {inputs: {victim: combatant}, rows: {sting: {steps: [{roll: {in_a_row: 1d2}}]}}}}
        conditions: {touchy: {while: true, triggers: {poked: [{roll: {in_a_trigger: 1d2}}]}}}
        actions:
          nobodys: {steps: [{roll: {called: 1d2}}]}
          act:
            inputs: {helper: {type: combatant, optional: true}, first: combatant, second: combatant}
            steps:
              - roll: {plain: 1d2}
              - {roll: {named: 1d2}, for: second, ask: "to dodge {first}"}
              - {choose: secret, from: [1, 2], for: null}
              - {each: one, in: [second], do: [{roll: {looped: 1d2}}, {call: nobodys}]}
              - {emit: poked, to: second}
              - {run: "effects['sting']", with: {victim: second}}
    """)
    asked, reply = [], made.resolve("act", {"first": {"name": "ann"}, "second": {"name": "bo"}}, ask=True)
    while isinstance(reply, Question):
        asked.append((reply.text, reply.who))
        reply = reply.answer()
    assert asked[:3] == [("plain", "ann"), ("to dodge Ann", "bo"), ("secret", None)]
    assert asked[3:] == [(name, "bo") for name in ("looped", "called", "in a trigger", "in a row")]
