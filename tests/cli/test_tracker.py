"""The screen of `play`, in a terminal emulator."""

import os
import re
import signal
import sys
from pathlib import Path

import pytest
from support import GAMES, ROOT, write, write_rules
from test_play import BRAWL, START, hp, sides

import interpreter as rulewright

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


class Screen:
    def __init__(self, line, columns=80, rows=24, **environment):
        pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
        self.errors = pexpect.TIMEOUT, pexpect.EOF
        self.child = pexpect.spawn(
            sys.executable,
            [str(ROOT / "cli.py"), *line.split()],
            dimensions=(rows, columns),
            env={name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
            | {"TERM": "xterm", "PYTHONUTF8": "1", **environment},
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = self.child.send
        self.stream = pyte.ByteStream(self.screen)

    def shows(self, pattern):
        for _ in range(200):
            if re.search(
                pattern, shown := "\n".join(row.rstrip() for row in self.screen.display), re.MULTILINE
            ):
                return shown
            try:
                self.stream.feed(self.child.read_nonblocking(100_000, timeout=0.1))
            except self.errors:
                continue
        raise AssertionError(f"'{pattern}' never came:\n{shown}")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)


@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_the_story_scrolls_and_the_questions_are_wiped(stop):
    write(
        "rules.yaml",
        Path(write_rules(BRAWL)).read_text().replace("{attacker} strikes", "<b>{attacker} strikes"),
    )
    terminal = Screen(START)
    terminal.shows(r"^> 1  Ann   party  █{8} 20/20\n  2  Rat 1 rats   █{8}   9/9$")
    terminal.child.send("/sh\t")
    terminal.shows(": /sheet")
    terminal.child.send("\x15str\t\r")
    terminal.shows("Ann, whom")
    terminal.child.send("2\r")
    assert "<b>Ann strikes Rat 2" in terminal.shows(r"Ann, damage \(2d4\)")
    terminal.child.send("4 4\r")
    shown = terminal.shows(r"Round 2: Ann's turn(.|\n)*Rat 2 rats   █░{7} +1/9(.|\n)*Ann, deed")
    assert "Ann strikes Rat 2. Rat 2 loses 8 hp (1 left)." in shown and "whom" not in shown
    if stop == "kill":
        terminal.child.kill(signal.SIGKILL)
    else:
        terminal.child.sendintr()
        terminal.shows("To go on: rulewright play")
    terminal.child.close()
    assert (hp("rat_2"), rulewright.Campaign().fight.status().round) == (1, 2)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
@pytest.mark.parametrize("game", GAMES)
def test_ten_fit_with_room_for_the_story(game, size):
    terminal = Screen(f"play {sides(game)} --seed 2", *size)
    terminal.shows(r"^\? ")
    terminal.child.send("/set foes --note asleep --rounds 2\r")
    rows = terminal.shows(r"(?s)(asleep \([12] more rounds?\).*?){6}^\? ").splitlines()
    terminal.child.close()
    tracked = [at for at, row in enumerate(rows) if re.search(r" (party|foes) +[█░]{8} ", row)]
    assert len(tracked) == 10 and tracked[0] >= 5
    assert sum(rows[at].startswith(">") for at in tracked) == 1


def test_a_crowd_folds_and_a_larger_window_unfolds_it():
    write_rules(BRAWL)
    terminal = Screen(
        "play -r rules.yaml --side party=ann --side rats=rat:25 rat_7.hp=4 rat_9.hp=0", NO_COLOR="1"
    )
    shown = terminal.shows(r"unhurt: Rat ×23\n")
    assert re.search(r"Rat 7 +rats +█{4}░{4} +4/9", shown) and "out: Rat 9\n" in shown
    assert {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()} == {"default"}
    terminal.resize(120, 40)
    assert "unhurt" not in terminal.shows(r"Rat 25 +rats(.|\n)*^\? ").rpartition("Round 1: ")[2]
    terminal.child.close()
