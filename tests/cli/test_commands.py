import io
import os
import re
import signal
import subprocess
import sys
import time
from itertools import takewhile
from pathlib import Path

import pytest
from support import DUELLISTS, GAMES, ROOT, copy_skirmish, edit, interruptible, spawn, write, write_rules

import interpreter as rulewright

ATTACK = "resolve -r skirmish.yaml attack attacker=veteran target=thug"


@pytest.fixture(autouse=True)
def skirmish():
    copy_skirmish()


def test_the_explanation_says_where_each_number_came_from(cli):
    told = [
        " ".join(line.split())
        for line in cli(f"{ATTACK} attacker.hp=2 rear=yes --rolls 9,5").out.splitlines()
    ]
    assert told == [
        "Attack: Veteran, Thug",
        "die 1d20 [9] 9",
        "total 9 die + 9 skill - 1 winded + 2 rear bonus 19",
        "result outcome table, 15-19 graze",
        "damage 1d6+1 [5] 6",
        "damage 6 damage // 2 3",
        "Thug: hp 9 -> 6",
    ]
    assert "9 hp - 3 damage" in cli(f"{ATTACK} --rolls 9,5 -v").out


def test_json_is_what_the_api_gives(cli):
    document = cli(f"{ATTACK} --rolls 20,4,5 --seed 1 --json").json
    assert (
        document
        == rulewright.load("skirmish.yaml").resolve("attack", DUELLISTS, rolls=[20, 4, 5], seed=1).as_dict()
    )
    assert document["outputs"] == {"total": 29, "result": "critical", "damage": 5}
    assert (document["rolls"], document["choices"], document["seed"]) == ([20, 4, 5], {}, 1)
    target = {"hp": 4, "skill": 2, "weapon": "knife", "conditions": ["blinded", "winded"]}
    assert target.items() <= document["combatants"]["target"].items()


def test_a_drawn_seed_is_shown_and_replays(cli):
    first = cli(ATTACK).out
    assert cli(f"{ATTACK} --seed {re.search('Seed ([0-9]+)', first)[1]}").out == first


def test_left_over_faces_get_a_warning(cli):
    assert "left over: 3, 4" in cli(f"{ATTACK} --rolls 1,3,4").err


@pytest.mark.parametrize(
    ("line", "status", "told"),
    [
        ("resolve -r skirmish.yaml atack", 2, "Did you mean 'attack'? Choose from: attack."),
        ("resolve -r skirmish.yaml attack attacker=veteran", 2, "needs target"),
        (f"{ATTACK} reer=yes", 2, "Choose from: attacker, target or rear"),
        (f"{ATTACK} rear=maybe", 2, "yes or no"),
        (f"{ATTACK} target.max_hp=0", 2, "at least 1"),
        (f"{ATTACK} rear", 2, "should be name=value"),
        (f"{ATTACK}g", 2, "Choose from: veteran or thug"),
        (f"{ATTACK} --rolls 21", 2, "no face '21'"),
        (f"{ATTACK} --choose limb=arm", 2, "no choice called 'limb'"),
        (f"{ATTACK} --bogus", 2, "--help"),
        ("resolve attack", 2, "add -r RULES"),
        ("resolve -r harpp attack", 2, "Did you mean 'harp'?"),
        ("reslove", 2, "Did you mean 'resolve'?"),
        ("roll 2d", 2, "makes no sense"),
        ("resolve -r skirmish.yaml take_turn actor=thug", 1, "no target to choose"),
        ("show -r skirmish.yaml wepons", 2, "Did you mean 'weapons'?"),
    ],
)
def test_a_wrong_command_says_what_there_is(cli, line, status, told):
    assert told in cli(line, status).err
    (error,) = cli(f"{line} --json", status).json["errors"]
    assert told in error["message"]
    assert set(error) == {"message", "file", "line", "column"}


def test_a_mistake_in_a_file_has_its_place_in_json(cli):
    edit("skirmish.yaml", "attacker.skill", "attacker.skil")
    (error,) = cli("check skirmish.yaml --json", 1).json["errors"]
    assert (error["file"], error["line"], error["column"]) == ("skirmish.yaml", 81, 33)


def test_inputs_as_a_person_types_them(cli):
    write("My Hero.yaml", "like: veteran\nskill: 12")
    line = "resolve -r skirmish.yaml ATTACK Attacker='My Hero.yaml' target=Thug target.Max-HP=+30 attacker.weapon.damage=2d8"
    document = cli(f"{line} --rolls 10,8,7 --json").json
    assert (document["outputs"]["total"], document["combatants"]["target"]["hp"]) == (22, 15)


def test_the_environment_can_name_the_ruleset(cli, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_RULESET", "bloodier.yaml")
    assert (
        cli("resolve attack attacker=veteran target=thug --rolls 14 --json").json["outputs"]["result"]
        == "critical"
    )


def test_ask_prompts_until_it_gets_sense_and_enter_decides(cli, monkeypatch):
    write_rules(
        "actions: {act: {steps: [{roll: {a: 2d6, b: 1d4}}, {choose: c, from: ['arm', 'leg']}], outputs: [a, b, c]}}"
    )
    monkeypatch.setattr(sys, "stdin", io.StringIO("7 1\n3 4\n\nhead\nLeg\n"))
    ran = cli("resolve -r rules.yaml act --ask --json")
    assert (ran.json["outputs"]["a"], ran.json["outputs"]["c"], len(ran.json["rolls"])) == (7, "leg", 3)
    assert "no face '7'" in ran.err
    assert "can't be 'head'" in ran.err


def test_roll_and_list(cli):
    assert {"total": 13, "rolls": [1, 6, 3, 4]}.items() <= cli(
        "roll 4d6kh3 --rolls 1,6,3,4 --json"
    ).json.items()
    assert set(GAMES) <= {entry["name"] for entry in cli("list --json").json["rulesets"]}


def test_control_characters_never_reach_the_terminal(cli):
    write_rules(r"""
        about: "\e]0;owned\a"
        tables: {t: {roll: 1, rows: {1: "\e[2J\x9b"}}}
        actions: {act: {steps: [{say: "\e[31m\u202e{t[1]}"}, {require: false, otherwise: "\e[0m"}]}, ok: {steps: [{say: "\e[31m"}]}}
    """)
    lines = {
        "show": 0,
        "show t": 0,
        "show act": 0,
        "resolve ok": 0,
        "resolve act": 1,
        "table roll t": 0,
        "table export t": 0,
    }
    for line, status in lines.items():
        ran = cli(f"{line} -r rules.yaml", status)
        assert not re.search("[\x1b\x07\x9b\u202e]", ran.out + ran.err)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("environment", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal(cli, environment, is_coloured):
    screen, terminal = os.openpty()
    spawn(ATTACK, stdout=terminal, env=os.environ | {"TERM": "xterm"} | environment).communicate()
    os.write(terminal, b"\n")
    assert (b"\x1b[1m" in os.read(screen, 10_000)) is is_coloured
    assert "\x1b" not in cli(ATTACK).out


def test_a_closed_pipe_ends_quietly():
    process = spawn("odds --dice 200d6 --json")
    process.stdout.close()
    assert process.stderr.read() == ""
    process.wait()


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_watch_checks_again_at_each_save_and_ends_quietly():
    def read_report():
        return "".join(takewhile(str.strip, process.stdout))

    process = spawn("check bloodier.yaml --watch", preexec_fn=interruptible)
    assert "no mistakes" in read_report()
    edit("skirmish.yaml", "die + attacker", "dye + attacker")
    assert "Did you mean 'die'?" in read_report()
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1].strip(), process.returncode) == ("", 130)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("resolve -r bha", "bhakashal"),
        ("resolve -r skirmish.yaml at", "attack"),
        ("resolve -r skirmish.yaml attack re", "rear="),
        ("odds -r skirmish.yaml attack target=th", "target=thug"),
        ("resolve -r skirmish.yaml attack target.sk", "target.skill="),
    ],
)
def test_the_shell_completes(words, offered):
    asked = {
        "_RULEWRIGHT_COMPLETE": "bash_complete",
        "COMP_WORDS": f"rulewright {words}",
        "COMP_CWORD": str(len(words.split())),
    }
    assert spawn("", env=os.environ | asked).communicate()[0].split() == [f"plain,{offered}"]


def test_a_second_run_loads_no_parser():
    spawn(ATTACK).communicate()
    command = [sys.executable, "-X", "importtime", ROOT / "cli.py", *ATTACK.split()]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.split("\n")
    }
    assert "click" in imported
    assert not imported & {"yaml", "lark", "jsonschema"}


def test_new_writes_a_game_that_passes_and_never_overwrites(cli):
    cli("new mine")
    assert "Every step is reached" in cli("test mine --coverage").out
    assert re.match(
        r"# yaml-language-server: \$schema=file:.*ruleset.schema.json\n", Path("mine.yaml").read_text()
    )
    assert "exists already" in cli("new mine --extends harp", 1).err


@pytest.mark.parametrize("base", [*GAMES, "skirmish.yaml"])
def test_new_writes_house_rules_that_really_change_something(cli, base):
    cli(f"new house/ours --extends {base}")
    assert cli("check house/ours.yaml --json").json["warnings"] == []
    assert len(cli("show -r house/ours.yaml --json").json["changes"]) >= 3


def test_what_decides_is_explained_wherever_it_is_worked_out(cli):
    write_rules("""
        extends: skirmish.yaml
        actions:
          contest:
            inputs: {pool: int}
            steps: [{roll: {save: 1d6}}, {let: {harm: 0 if save >= pool else 9}}]
          act:
            inputs: {who: combatant}
            steps: [{call: contest, with: {pool: who.skill}}, {let: {left: 0}}, {set: {who.hp: left}}]
    """)
    told = [
        " ".join(line.split())
        for line in cli("resolve -r rules.yaml act who=thug who.hp=1 --rolls 2").out.splitlines()
    ]
    assert told[1:] == [
        "pool 7 skill - 1 winded 6",
        "save 1d6 [2] 2",
        "test 2 save >= 6 pool no",
        "Thug: hp 1 -> 0, now out",
    ]
    assert "--of" in cli("odds -r rules.yaml act who=thug").out
    assert cli("odds -r rules.yaml act who=thug --of left --json").json["outputs"]["left"] == [
        {"value": 0, "p": "1"}
    ]


def test_one_thing_varied_twice_is_refused(cli):
    twice = "--vary target.hp=1..2 --vary target.hp=3..4"
    assert "is given twice" in cli(f"{ATTACK.replace('resolve', 'odds')} {twice}", 2).err


def test_no_repeated_option_is_dropped_in_silence(cli):
    ran = cli(f"{ATTACK} --seed 1 --seed 2 --json")
    assert (ran.json["seed"], "--seed is given twice" in ran.err) == (2, True)
    assert "--ruleset is given twice" in cli("table export -r harp -r skirmish.yaml outcome").err
    assert cli(f"{ATTACK} --rolls 9 --rolls 5 -v -v").err == ""


def test_choose_in_a_simulation_says_that_it_is_no_tactic(cli):
    assert (
        "--prefer WHO.target=thug_2"
        in cli("simulate ambush.yaml -n 1 --choose target=thug_2 --seed 1", None).err
    )


@pytest.mark.skipif(os.name == "nt", reason="closes a stream by its number")
@pytest.mark.parametrize(
    ("line", "closed", "status"),
    [
        ("roll 1d6", 1, 0),
        ("odds --dice 1d6", 1, 0),
        ("table import -", 0, 1),
        (f"{ATTACK} --ask", 0, 0),
        ("roll 2d", 2, 2),
    ],
)
def test_a_closed_stream_gives_a_message_or_nothing(line, closed, status):
    process = spawn(line, preexec_fn=lambda: os.close(closed))
    assert ("Traceback" in "".join(process.communicate()), process.returncode) == (False, status)


def test_check_knows_an_encounter_written_on_one_line(cli):
    write(
        "line.yaml", '{"format": 1, "ruleset": "skirmish.yaml", "sides": {"a": ["veteran"], "b": ["thug"]}}'
    )
    cli("check line.yaml")
    edit("line.yaml", '"thug"', '"thugg"')
    assert "Did you mean 'thug'?" in cli("check line.yaml", 1).err


@pytest.mark.parametrize("odd", [r"\u00a0", r"\u200b", r"e\u0301", r"\u202f\U0001F600"])
def test_an_example_keeps_text_that_reading_would_tidy(cli, odd):
    text = f'tables: {{t: {{rows: {{1: "a{odd}b"}}}}}}\nactions: {{act: {{steps: [{{let: {{x: "t[1]"}}}}], outputs: [x]}}}}\n'
    write_rules(text)
    write_rules(f"{text}examples:\n{cli('resolve -r rules.yaml act --as-example').out}")
    assert cli("test rules.yaml --json").json["passed"] == 1


def test_a_long_distribution_is_gathered_into_bands_that_fit_a_screen(cli):
    lines = cli("odds --dice 1d20000").out.splitlines()
    assert len(lines) <= 24
    assert any(line.split()[:4] == ["1", "to", "1250", "6.25%"] for line in lines)
