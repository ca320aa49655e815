"""Nothing may be lost, whatever happens to the process or the file."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from support import FIXTURES, ROOT, copy_skirmish, spawn

STORE = Path("campaign.sqlite")
BLOW = "fight do attack attacker=thug_1 target=veteran --rolls 13,1"

# Runs a command that kills itself just before its Nth SQL statement.
DYING = """
import os, signal, sqlite3, sys
from interpreter.cli import main

def connect(*args, real=sqlite3.connect, left=[int(sys.argv[1])], **options):
    def before(statement):
        left[0] -= 1
        if not left[0]:
            os.kill(os.getpid(), signal.SIGKILL)
    connection = real(*args, **options)
    connection.set_trace_callback(before)
    return connection

sqlite3.connect = connect
main(sys.argv[2:])
"""


@pytest.fixture(autouse=True)
def fight(cli):
    copy_skirmish()
    cli("fight start ambush.yaml veteran.max_hp=100 --rolls 1,5,6")


def standing(cli):
    """The veteran's wounds, and the blows in the log."""
    return 100 - cli("fight status --json").json["combatants"]["veteran"]["hp"], len(
        cli("fight log --json").json["entries"]
    ) - 1


def test_eight_commands_at_once_all_land(cli):
    processes = [spawn(BLOW) for _ in range(8)]
    assert [(process.communicate()[1], process.returncode) for process in processes] == [("", 0)] * 8
    assert standing(cli) == (8, 8)


def test_eight_commands_at_once_can_make_the_store(cli):
    STORE.unlink()
    processes = [spawn(f"campaign add hero_{number} like=thug") for number in range(8)]
    assert [(process.communicate()[1], process.returncode) for process in processes] == [("", 0)] * 8
    assert len(cli("campaign status --json").json["characters"]) == 8


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_a_kill_at_any_statement_leaves_the_state_before(cli):
    for statement in range(1, 100):
        command = [sys.executable, "-c", DYING, str(statement), *BLOW.split()]
        if (
            subprocess.run(
                command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True
            ).returncode
            == 0
        ):
            break
        assert standing(cli) == (0, 0)
    assert statement > 5
    assert standing(cli) == (1, 1)


def test_a_kill_in_the_middle_of_writing_leaves_before_or_after(cli):
    journal = Path(f"{STORE}-journal")
    for pause in (0, 0.0005, 0.001, 0.003, 0.01):
        before, process = standing(cli)[0], spawn(BLOW)
        while process.poll() is None and not journal.exists():
            pass
        time.sleep(pause)
        process.kill()
        process.communicate()
        assert standing(cli) in [(before, before), (before + 1, before + 1)]
        cli(BLOW)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        (f"{BLOW[:-1]}9 target.hp=1", 2),
        ("fight do take_turn actor=veteran --choose target=nobody", 2),
        ("fight start ambush.yaml", 1),
    ],
)
def test_a_command_that_fails_changes_nothing(cli, line, status):
    before = STORE.read_bytes()
    cli(line, status)
    assert STORE.read_bytes() == before


def test_a_refused_action_changes_nothing(cli):
    cli("fight set veteran hp=0")
    before = STORE.read_bytes()
    assert "Refused" in cli("fight do take_turn actor=thug_1", 1).err
    assert STORE.read_bytes() == before


def newer(data):
    with closing(sqlite3.connect(STORE)) as connection:
        connection.execute("PRAGMA user_version = 2")
    return STORE.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: b"Not a database at all." * 40, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:4096] + b"\xff" * (len(data) - 4096), "damaged"),
        (lambda data: data.replace(b'"hp":100', b'"hp":999'), "damaged"),
        (newer, "newer Rulewright"),
    ],
)
def test_a_spoilt_store_gets_an_error_and_is_left_untouched(cli, spoil, told):
    STORE.write_bytes(spoilt := spoil(STORE.read_bytes()))
    for line in (BLOW, "fight status", "fight undo"):
        assert told in cli(line, 1).err
    assert STORE.read_bytes() == spoilt


def test_a_read_only_store_can_be_read_and_not_changed(cli):
    before = STORE.read_bytes()
    STORE.chmod(0o444)
    assert "read-only" in cli(BLOW, 1).err
    assert (standing(cli), STORE.read_bytes()) == ((0, 0), before)


def test_a_version_1_store_opens_whole(cli, monkeypatch):
    """fixtures/store-v1/README.md has the commands that made it. It is never to be made again."""
    monkeypatch.chdir(shutil.copytree(FIXTURES / "store-v1", "old"))
    status = cli("fight status --json").json
    assert (status["round"], status["turn"]) == (1, ["mira", "thug_1"])
    assert {name: sheet["hp"] for name, sheet in status["combatants"].items()} == {
        "mira": 16,
        "thug_1": 7,
        "thug_2": 9,
    }
    assert [entry["command"] for entry in cli("campaign log --json").json["entries"]] == [
        "add",
        "start",
        "do",
        "set",
    ]
    assert cli("fight redo --json").json["redone"]["command"] == "next"
    assert cli("fight next --json").json["combatants"]["thug_1"]["conditions"] == ["blinded"]
    cli("fight end")
    assert cli("campaign status --json").json["characters"]["mira"]["conditions"] == ["bleeding"]
