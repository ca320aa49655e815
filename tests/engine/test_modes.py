"""The same rules give the same in every mode, for generated rulesets."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

import pytest
from generating import rulesets, tactics
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from interpreter import Question, Refusal
from interpreter.inputs.faces import TypedDice
from interpreter.lab.exact.situations import Situation
from interpreter.odds.inquiry import TooManyStates

PAIR = {"who": "hero", "other": "hero"}
DUEL = {"sides": {"left": ["hero"], "right": ["hero"]}}
ASKED = "[a, b, who.hp, other.hp, who.guard, other.skill, scene.clock, len(scene.deck), len(everyone)]"
seeds = st.integers(0, 999)


def generated(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def seen(result):
    who, other, scene = result.combatants["who"], result.combatants["other"], result.scene
    joined = sum(entry.kind == "join" for entry in result.trace)
    return (
        *result.outputs.values(),
        who["hp"],
        other["hp"],
        who["guard"],
        other["skill"],
        scene["clock"],
        len(scene["deck"]),
        2 + joined,
    )


def chances(odds):
    return +Counter(
        {tuple(chance.value): chance.p for chance in odds.outputs[ASKED]} | {"refused": odds.refused}
    )


def resolved(rules, **supplied):
    try:
        return seen(rules.resolve("act", PAIR, **supplied))
    except Refusal:
        return "refused"


@generated(100)
@given(rulesets(), tactics, seeds)
def test_an_action_explained_is_the_action_unexplained(rules, prefer, seed):
    unexplained = rules.odds("act", PAIR, of=[ASKED], prefer=prefer, samples=1, seed=seed)
    assert chances(unexplained) == {resolved(rules, prefer=prefer, seed=seed): 1}


@generated(20)
@given(rulesets(), seeds)
def test_the_terms_of_a_sum_add_up_to_it(rules, seed):
    sums = [entry for entry in rules.replay(DUEL, 1, seed=seed).trace if entry.terms]
    assert [sum(term.value for term in entry.terms) for entry in sums] == [entry.value for entry in sums]


class Forks(Exception):
    pass


def every_path(rules, prefer):
    """Runs `resolve` once for each sequence of faces, which shares nothing with how odds merge states."""

    def scripted(ways):
        if not left:
            raise Forks(len(ways))
        return ways[left.pop()]

    found, waiting = Counter(), [([], Fraction(1))]
    with (
        patch.object(TypedDice, "face", lambda dice, low, high: scripted(range(low, high + 1))),
        patch.object(TypedDice, "one_of", lambda dice, items: scripted(items)),
    ):
        for script, chance in waiting:
            assume(len(waiting) < 400)
            left = script[::-1]
            try:
                found[resolved(rules, prefer=prefer)] += chance
            except Forks as fork:
                waiting += [([*script, way], chance / fork.args[0]) for way in range(fork.args[0])]
    return found


@generated(100)
@given(rulesets(), tactics)
def test_odds_are_those_of_trying_every_face(rules, prefer):
    odds = rules.odds("act", PAIR, of=[ASKED], prefer=prefer)
    assert (chances(odds), odds.unresolved) == (every_path(rules, prefer), 0)


@generated(60)
@given(rulesets(), tactics, seeds)
def test_a_fight_explained_is_the_fight_unexplained(rules, prefer, seed):
    played, story = (
        rules.simulate(DUEL, 1, seed=seed, prefer=prefer),
        rules.replay(DUEL, 1, seed=seed, prefer=prefer),
    )
    assert story.warnings == []
    assert played.wins.get(story.outputs["winner"], played.draws) == 1
    assert played.rounds.mean == story.outputs["rounds"]
    for name, ending in played.combatants.items():
        sheet = story.combatants[name]
        assert (ending.means["hp"], set(ending.conditions)) == (sheet["hp"], set(sheet["conditions"]))


@generated(40)
@given(rulesets(), seeds)
def test_a_fight_saved_after_each_turn_is_the_fight_unattended(rules, seed):
    aimed = {
        "everyone": {"other": {"lowest": "option.hp"}}
    }  # a target picked at random is not among the faces
    story, fight = rules.replay(DUEL, 1, seed=seed, prefer=aimed), rules.fight(DUEL, prefer=aimed)
    faces = story.rolls[len(fight.start(rolls=story.rolls).rolls) :]
    while not fight.status().over:
        fight = rules.resume(json.loads(json.dumps(fight.save())))
        faces = faces[len(fight.auto(rolls=faces).rolls) :]
    status = fight.status()
    assert (status.combatants, status.winner, status.scene, faces) == (
        story.combatants,
        story.outputs["winner"],
        story.scene,
        [],
    )


@generated(15)
@given(rulesets(), tactics, seeds)
def test_leaving_every_question_to_the_program_changes_nothing(rules, prefer, seed):
    def played(ask):
        fight = rules.fight(DUEL, seed=seed, prefer=prefer)
        for move in (fight.start, lambda ask: fight.auto("round", ask=ask)):
            reply = move(ask=ask)
            while isinstance(reply, Question):
                reply = reply.answer("")
        return fight.save()

    assert played(True) == played(None)


@generated(15)
@given(rulesets(most_steps=2), tactics)
def test_an_exact_fight_agrees_with_many_played(rules, prefer):
    try:
        with patch("interpreter.limits.ODDS_WORK", 150_000):
            exact = rules.simulate(DUEL, exact=True, prefer=prefer)
    except TooManyStates:
        assume(False)
    played = rules.simulate(DUEL, 1_000, seed=1, prefer=prefer)
    pairs = [
        (exact.wins["left"], played.wins["left"]),
        (exact.draws, played.draws),
        (exact.combatants["hero_1"].falls, played.combatants["hero_1"].falls),
    ]
    for share, sampled in pairs:
        assert abs(share - sampled) <= 4.5 * abs(share * (1 - share) / 1_000) ** 0.5 + 0.002


@generated(25)
@given(rulesets(most_steps=2), tactics)
def test_remembering_situations_changes_no_exact_answer(rules, prefer):
    def afresh(parts, packed):
        return parts.explore(packed, Situation())

    try:
        with patch("interpreter.limits.ODDS_WORK", 150_000):
            exact = rules.simulate(DUEL, exact=True, prefer=prefer)
            with patch("interpreter.lab.exact.solver._Parts.situation", afresh):
                plain = rules.simulate(DUEL, exact=True, prefer=prefer)
    except TooManyStates:
        assume(False)
    assert exact.wins == pytest.approx(plain.wins, abs=1e-9)
    assert exact.rounds.mean == pytest.approx(plain.rounds.mean, abs=1e-7)
    assert exact.combatants["hero_1"].means == pytest.approx(plain.combatants["hero_1"].means, abs=1e-7)


@generated(30)
@given(rulesets(), tactics, seeds)
def test_watching_fights_changes_nothing_in_them(rules, prefer, seed):
    lab = rules.lab(DUEL, seed=seed, prefer=prefer)
    assert (
        replace(lab.simulate(5, tally=True).result(), tally={}, tally_margins={}) == lab.simulate(5).result()
    )
