import multiprocessing
import os
import re
import signal
import time
import tracemalloc
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from support import ROOT, as_json, copy_skirmish, edit, failure, interruptible, rules, spawn, write

import interpreter as rulewright
from interpreter.lab import workers

COIN = """
    sheet: {hp: {type: int, default: 1}}
    actions:
      swing:
        inputs: {actor: combatant}
        steps: [{roll: {die: 1d6}}, {when: "%s", set: {"foes(actor)[0].hp": 0}}]
    fight: {turn: swing, out: self.hp <= 0}
"""


@pytest.fixture
def skirmish():
    copy_skirmish()
    return rulewright.load("skirmish.yaml")


@pytest.fixture
def pair():
    return write("pair.yaml", "format: 1\nsides: {first: [{name: a}], second: [{name: b}]}")


def test_exact_agrees_with_the_sum_of_the_series(pair):
    result = rules(COIN % "die == 6").simulate(pair, exact=True)
    assert result.fights is None
    assert result.wins == pytest.approx({"first": 6 / 11, "second": 5 / 11}, abs=1e-9)
    assert result.rounds.mean == pytest.approx(36 / 11, abs=1e-9)
    assert result.combatants["b"].falls == pytest.approx(6 / 11, abs=1e-9)


def test_exact_follows_rules_that_look_at_the_round(pair):
    result = rules(COIN % "this_round == 3 and die > 3").simulate(pair, exact=True)
    assert (result.wins, result.draws) == ({"first": 0.5, "second": 0.25}, 0.25)
    assert result.rounds.spread == {"3": 0.75, "1000": 0.25}


def test_exact_agrees_with_sampling_through_ties_and_conditions(skirmish):
    write("duel.yaml", "format: 1\nsides: {a: [{like: veteran, max_hp: 4}], b: [{like: thug, max_hp: 4}]}")
    exact, sampled = skirmish.simulate("duel.yaml", exact=True), skirmish.simulate("duel.yaml", 4_000, seed=1)
    assert sum(exact.wins.values()) + exact.draws == pytest.approx(1, abs=1e-9)
    assert exact.draws > 0.01
    for ours, theirs in ((exact.wins["a"], sampled.wins["a"]), (exact.draws, sampled.draws)):
        assert abs(ours - theirs) < 4 * (ours * (1 - ours) / 4_000) ** 0.5
    assert exact.rounds.mean == pytest.approx(sampled.rounds.mean, rel=0.04)


def test_intervals_are_wilsons(pair):
    result = rules(COIN % "true").simulate(pair, 10)
    assert result.intervals["wins"]["first"] == pytest.approx([0.7225, 1], abs=1e-4)


@pytest.mark.parametrize("method", ["spawn", multiprocessing.get_start_method()])
def test_a_seed_gives_the_same_figures_with_any_number_of_jobs(skirmish, monkeypatch, method):
    context = multiprocessing.get_context(method)
    monkeypatch.setattr(multiprocessing, "get_context", lambda method=None: context)
    assert skirmish.simulate("ambush.yaml", 150, seed=3, jobs=3) == skirmish.simulate(
        "ambush.yaml", 150, seed=3
    )


def test_any_fight_can_be_replayed_with_its_story(skirmish, cli):
    replays = [skirmish.replay("ambush.yaml", number, seed=9).outputs for number in range(1, 21)]
    result = skirmish.simulate("ambush.yaml", 20, seed=9)
    assert Counter(replay["winner"] for replay in replays)["watch"] / 20 == result.wins["watch"]
    assert sum(replay["rounds"] for replay in replays) / 20 == result.rounds.mean
    assert "The fight is over" in cli("simulate ambush.yaml --seed 9 --replay 4").out


def test_ctrl_c_reports_what_is_done(skirmish):
    def interrupt(done):
        raise KeyboardInterrupt

    result = skirmish.simulate("ambush.yaml", 10**6, seed=1, progress=interrupt)
    assert result.interrupted
    assert result.wins == skirmish.simulate("ambush.yaml", result.fights, seed=1).wins


def test_memory_does_not_grow_with_the_fights():
    def peak(fights):
        tracemalloc.start()
        duel.simulate(ROOT / "benchmarks/duel-encounter.yaml", fights, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    duel = rulewright.load(ROOT / "benchmarks/duel.yaml")
    peak(1)
    assert peak(2_000) < peak(200) + 30_000


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_names_the_fight_to_replay(cli, pair, jobs):
    assert "in fight 1 of seed 3" in failure(rules(COIN % "1 // (die - 1) > 9").simulate, pair, 5, seed=3)
    assert (
        "--seed 3 --replay 1" in cli(f"simulate pair.yaml -r rules.yaml -n 5 --seed 3 --jobs {jobs}", 1).err
    )


def test_the_command_sweeps_and_compares(cli, skirmish):
    document = cli(
        "simulate ambush.yaml -n 60 --seed 1 --vary thug.count=1,6 --against bloodier.yaml --json"
    ).json
    few, many = (point["wins"]["watch"] for point in document["sweep"])
    assert (few > 0.8, many < 0.2, document["against"]["ruleset"]) == (True, True, "bloodier")
    assert "±" in cli("simulate ambush.yaml -n 20 --html fights.html").out


def test_an_encounters_mistakes_all_have_their_places(cli, skirmish):
    edit("ambush.yaml", "[veteran]", "[veterun]")
    edit("ambush.yaml", "count: 2", "skil: 2")
    for command in ("simulate", "check"):
        assert [error["line"] for error in cli(f"{command} ambush.yaml --json", 1).json["errors"]] == [4, 6]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal and signals")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_gets_the_figures_so_far(skirmish, jobs):
    screen, terminal = os.openpty()
    line = f"simulate ambush.yaml -n 200000 --jobs {jobs} --json"
    process = spawn(line, stderr=terminal, preexec_fn=interruptible, start_new_session=True)
    os.close(terminal)
    shown = b""
    while not re.search(rb" [1-9][0-9]?%", shown):
        shown += os.read(screen, 1_000)
    os.killpg(process.pid, signal.SIGINT)
    document = as_json(process.communicate(timeout=60)[0])
    assert document["interrupted"]
    assert 200 <= document["fights"] < 200_000


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="reads Linux's list of a process's children")
def test_workers_end_with_their_parent(skirmish):
    def is_running(pid):
        with suppress(OSError):
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"

    process = spawn("simulate ambush.yaml -n 10000000 --jobs 2", start_new_session=True)
    children = []
    while len(children) < 2:
        assert process.poll() is None
        children = [
            file.parent.name for file in Path("/proc").glob("[0-9]*/stat") if parent_of(file) == process.pid
        ]
    process.terminate()
    process.communicate(timeout=60)  # which ends only once the workers have let go of its pipes
    for _ in range(100):
        time.sleep(0.05 * any(map(is_running, children)))
    assert not any(map(is_running, children))


def parent_of(stat):
    with suppress(OSError):
        return int(stat.read_text().rpartition(")")[2].split()[1])


def test_jobs_are_capped_at_what_the_system_allows(skirmish, monkeypatch):
    monkeypatch.setattr(workers, "MOST_JOBS", 1)
    monkeypatch.setattr(workers.Workers, "_in_processes", None)
    assert skirmish.simulate("ambush.yaml", 3, jobs=62).fights == 3


def test_a_refused_turn_has_still_used_its_answers(pair):
    """The leap never fells, and only the first turn takes it. So the second jabs first: 1/2 + 1/8 + ... = 2/3."""
    made = rules("""
        sheet: {hp: {type: int, default: 1}}
        fight: {turn: act, out: self.hp <= 0}
        actions:
          act:
            inputs: {actor: combatant}
            steps:
              - {choose: move, from: ['jab', 'leap']}
              - roll: {die: 1d2}
              - require: move == 'jab' or die == 1
              - {when: die == 2, set: {"foes(actor)[0].hp": 0}}
    """)
    assert made.simulate(pair, exact=True, choices={"move": "leap"}).wins["first"] == pytest.approx(1 / 3)
