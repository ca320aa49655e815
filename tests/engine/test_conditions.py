"""Durations that the examples of tests/language can't see."""

import sys

from support import rules

import interpreter as rulewright
from interpreter.language.expressions import Constant, SceneField
from interpreter.language.types import INT

GAME = """
sheet: {hp: {type: int, default: 5}}
events: [struck, healed]
conditions: {marked: {stacking: extend}}
roster: {a: {}, b: {}, c: {}}
actions:
  take_turn: {inputs: {actor: combatant}}
  mark:
    inputs: {who: combatant}
    steps:
      - {apply: marked, to: who, until: struck, times: 2}
      - {apply: marked, to: who, until: healed, times: 3}
fight: {turn: take_turn, out: self.hp <= 0}
"""
SIDES = {"sides": {"us": ["a", "b"], "them": ["c"]}}


def test_extend_does_not_add_the_counts_of_different_events():
    fight = rules(GAME).fight(SIDES)
    fight.do("mark", {"who": "a"})
    assert [(one["until"], one["times"]) for one in fight.status().durations["a"]] == [("healed", 3)]


def test_one_who_falls_after_acting_has_that_turn_counted_once():
    fight = rules(GAME).fight(SIDES)
    fight.start()
    fight.set("c", apply=["marked"], until="turn_end", times=3, of="a")
    fight.next()
    fight.set("a", {"hp": 0})
    fight.next()
    fight.next()
    assert (fight.status().round, fight.status().durations["c"][0]["times"]) == (
        2,
        1,
    )  # and once, lost, in round 2


def test_nodes_of_different_classes_are_never_equal():
    assert Constant(INT, "x") != SceneField(INT, "x") and Constant(INT, "x") == Constant(INT, "x")


def test_odds_leave_the_hosts_recursion_limit_alone():
    before = sys.getrecursionlimit()
    rulewright.dice_odds("1d6!")
    assert sys.getrecursionlimit() == before
