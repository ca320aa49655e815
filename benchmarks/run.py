"""Times Rulewright beside its peers, in one run, and prints the ratios: python benchmarks/run.py [PART...]

Each peer's answer is compared with ours before its time counts. d20 pins an old lark, so it gets an
environment of its own on first use.
"""

import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

import icepool_peers  # noqa: E402

import interpreter as rulewright  # noqa: E402
from interpreter.run.encounter import Encounter  # noqa: E402
from interpreter.tools.campaigns.campaign import Campaign  # noqa: E402
from interpreter.tools.campaigns.folder import Folder  # noqa: E402

CLI = [sys.executable, str(HERE.parent / "cli.py")]
DUEL = HERE / "duel-encounter.yaml"
ATTACK = ["attack", "attacker=roluk", "target=jaguar", "situation=2", "--rolls", "10"]


def d20_python() -> str:
    folder = HERE / ".d20"
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "d20"], check=True)
    return str(python)


def output(command: list[str], **environment: str) -> str:
    return subprocess.run(
        command, check=True, capture_output=True, text=True, env=os.environ | environment
    ).stdout


def seconds(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """Medians. The works take turns, so that a busy machine slows them alike."""
    taken: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for times, work in zip(taken, works, strict=True):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
    return list(map(median, taken))


def compare(work: str, ours: float, peer: str, theirs: float) -> None:
    times = f"{ours * 1000:8.1f} ms   {peer:<24} {theirs * 1000:8.1f} ms"
    print(f"{work:<28} {times}   {theirs / ours:6.2f} times as fast")


def start_up(scratch: Path) -> None:
    resolve, one_liner = (
        [*CLI, "resolve", "-r", "bhakashal", *ATTACK],
        [d20_python(), "-c", "import d20; print(d20.roll('1d20+5'))"],
    )
    compileall.compile_dir(HERE.parent / "interpreter", quiet=1)  # as pip does on installing, for d20 too
    assert "23 -> 12" in output(resolve)
    second, first, peer = seconds(
        lambda: output(resolve),
        lambda: output(resolve, RULEWRIGHT_CACHE=tempfile.mkdtemp(dir=scratch)),
        lambda: output(one_liner),
        repeats=15,
    )
    compare("resolve, second run", second, "d20 one-liner", peer)
    compare("resolve, first run", first, "d20 one-liner", peer)


def duel(scratch: Path) -> None:
    rules, fights = rulewright.load(HERE / "duel.yaml"), 10_000
    scripts = {"d20": d20_python(), "plain Python": sys.executable}
    times: dict[str, list[float]] = {name: [] for name in ("ours", *scripts)}
    for _ in range(5):
        start = time.process_time()
        share = rules.simulate(DUEL, fights, seed=1).wins["first"]
        times["ours"].append(time.process_time() - start)
        for name, python in scripts.items():
            taken, theirs = map(
                float, output([python, str(HERE / "scripted_duel.py"), name, str(fights)]).split()
            )
            assert abs(theirs - share) < 0.05
            times[name].append(taken)
    for name in scripts:
        compare(f"{fights:,} plain duels", median(times["ours"]), name, median(times[name]))


def odds(scratch: Path) -> None:
    def ours() -> rulewright.Odds:
        return rules.odds("first_strike", {"first": "swordsman", "second": "swordsman", "rounds": 5})

    rules = rulewright.load("staredown")
    for peer in (icepool_peers.first_strike(), icepool_peers.first_strike_factored()):
        assert all(peer.marginals[2].probability(one.value) == one.p for one in ours().outputs["first_takes"])
    own, whole, factored = seconds(ours, icepool_peers.first_strike, icepool_peers.first_strike_factored)
    compare("odds of the first strike", own, "icepool.map", whole)
    compare("odds of the first strike", own, "icepool, hand-factored", factored)


def exact(scratch: Path) -> None:
    rules = rulewright.load(HERE / "duel.yaml")
    assert abs(rules.simulate(DUEL, exact=True).wins["first"] - icepool_peers.duel()) < 1e-9
    own, peer = seconds(lambda: rules.simulate(DUEL, exact=True), icepool_peers.duel, repeats=3)
    compare("the plain duel, exact", own, "icepool, repeat='inf'", peer)


def measured(command: list[str], scratch: Path) -> tuple[float, float]:
    """Seconds and peak megabytes of a whole process, with nothing cached."""
    start = time.perf_counter()
    environment = os.environ | {"RULEWRIGHT_CACHE": tempfile.mkdtemp(dir=scratch)}
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def scaling(scratch: Path) -> None:
    def checking(section: str, lines: list[str]) -> list[str]:
        file = scratch / f"{len(lines)}.yaml"
        file.write_text("\n".join(["format: 1", "name: large", section, *lines]))
        return [*CLI, "check", str(file)]

    table = "tables:\n  large:\n    columns: {size: int, text: text}\n    rows:"
    action = "  act_{0}:\n    steps: [{{roll: {{x: 1d20 + {0}}}}}, {{let: {{y: x * 2}}}}]\n    outputs: [y]"
    works = {
        "table rows": (
            2_000,
            lambda size: checking(table, [f"      {n}: [{n}, Row {n}]" for n in range(size)]),
        ),
        "actions": (300, lambda size: checking("actions:", [action.format(n) for n in range(size)])),
        "fights": (10_000, lambda size: [*CLI, "simulate", str(DUEL), "-n", str(size)]),
    }
    for name, (size, command) in works.items():
        (small, _), (large, memory) = (measured(command(count), scratch) for count in (size, size * 10))
        print(f"{size * 10:,} {name} against {size:,}: {large / small:.1f} times the time, {memory:.0f} MB")


def games(scratch: Path) -> None:
    for file in sorted((HERE.parent / "examples").glob("*.yaml")):
        if "\nsides:" in file.read_text() and not (name := Encounter.read(file).ruleset.text).endswith(
            ".yaml"
        ):
            rules = rulewright.load(name)
            start = time.process_time()
            result = rules.simulate(file, 500, seed=1)
            pace = 500 / (time.process_time() - start)
            size = f"{len(result.combatants)} combatants, {result.rounds.mean:.1f} rounds"
            print(f"{file.name:<34} {pace:7,.0f} fights a second, {size}")


def store(scratch: Path) -> None:
    encounter, inputs = HERE.parent / "examples" / "ambush.yaml", {"attacker": "veteran", "target": "thug_1"}
    folders = {10: scratch / "young", 10_000: scratch / "old"}
    for commands, folder in folders.items():
        folder.mkdir()
        with chdir(folder):
            output([*CLI, "fight", "start", str(encounter)])
            campaign = Campaign(Folder.here(), {"rolls": [12, 1]})
            for _ in range(commands - 1):
                campaign.do("attack", inputs)

    def run_in(folder: Path, command: str) -> Callable[[], object]:
        return lambda: subprocess.run([*CLI, *command.split()], cwd=folder, check=True, capture_output=True)

    for command in ("fight do attack attacker=veteran target=thug_1 --rolls 1", "fight status"):
        young, old = seconds(*(run_in(folder, command) for folder in folders.values()), repeats=9)
        name = " ".join(command.split()[:2])
        print(f"{name} after 10,000 commands: {old * 1000:.0f} ms, {old / young:.2f} times that after 10")


PARTS = {part.__name__: part for part in (start_up, duel, odds, exact, scaling, games, store)}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RULEWRIGHT_CACHE"] = scratch
        for name in sys.argv[1:] or PARTS:
            PARTS[name](Path(scratch))
