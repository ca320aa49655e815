"""Times Rulewright beside its peers, in one run, and prints the ratios: python benchmarks/run.py [PART...]

Each peer's answer is compared with ours before its time counts. d20 pins an old lark, and the last release has our
own name, so each gets an environment of its own on first use.
"""

import compileall
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

import icepool_peers  # noqa: E402

import interpreter as rulewright  # noqa: E402

CLI = [sys.executable, str(HERE.parent / "cli.py")]
DUEL = HERE / "duel-encounter.yaml"
ATTACK = ["attack", "attacker=roluk", "target=jaguar", "situation=2", "--rolls", "10"]
FOUR_AGAINST_SIX = {
    "bhakashal": ("roluk,wayar,cutpurse,spearman", "guard"),
    "harp": ("athan,mage,knight,monk", "kobold"),
}
DUELS = [
    ("staredown", "swordsman", "bujin"),
    ("oa", "kensai", "samurai"),
    ("oa", "bushi", "bandit"),
    ("solar-blades", "soldier", "trooper"),
    ("bhakashal", "roluk", "jaguar"),
    ("harp", "guard", "kobold"),
]
RELEASE = "3a341d5"
ENCOUNTERS = {
    "bhakashal": "bhakashal-courtyard",
    "harp": "harp-toll-bridge",
    "oa": "oa-mountain-pass",
    "solar-blades": "solar-blades-assassins",
    "staredown": "staredown-bridge",
}


def python_with(name: str, requirement: str) -> str:
    python = HERE / name / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not python.exists():
        venv.create(HERE / name, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-q", requirement], check=True)
    return str(python)


def d20_python() -> str:
    return python_with(".d20", "d20")


def release_python() -> str:
    return python_with(f".release-{RELEASE}", f"git+{HERE.parent.as_uri()}@{RELEASE}")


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
    def resolve(cache: str) -> Callable[[], str]:
        line = [*CLI, "resolve", "-r", "bhakashal", *ATTACK]
        return lambda: output(line, RULEWRIGHT_CACHE=cache or tempfile.mkdtemp(dir=scratch))

    works = [resolve(str(scratch / "cache")), resolve("")]
    assert all("23 -> 12" in work() for work in works)
    one_liner = [d20_python(), "-c", "import d20; print(d20.roll('1d20+5'))"]
    second, first, peer = seconds(*works, lambda: output(one_liner), repeats=15)
    compare("resolve, second run", second, "d20 one-liner", peer)
    compare("resolve, first run", first, "d20 one-liner", peer)


def duel(scratch: Path) -> None:
    fights = 10_000
    for rules, work in (("duel", "plain duels"), ("duel-with-order", "duels with an order")):
        ruleset, ours, theirs = rulewright.load(HERE / f"{rules}.yaml"), [], []
        for _ in range(5):
            start = time.process_time()
            share = ruleset.simulate(DUEL, fights, seed=1).wins["first"]
            ours.append(time.process_time() - start)
            taken, their_share = map(
                float, output([d20_python(), str(HERE / "scripted_duel.py"), "d20", str(fights)]).split()
            )
            assert abs(their_share - share) < 0.05
            theirs.append(taken)
        compare(f"{fights:,} {work}", median(ours), "d20", median(theirs))


def odds(scratch: Path) -> None:
    def ours() -> rulewright.Odds:
        return rules.odds("first_strike", {"first": "swordsman", "second": "swordsman", "rounds": 5})

    rules = rulewright.load("staredown")
    for peer in (icepool_peers.first_strike(), icepool_peers.first_strike_factored()):
        assert all(peer.marginals[2].probability(one.value) == one.p for one in ours().outputs["first_takes"])
    own, whole, factored = seconds(ours, icepool_peers.first_strike, icepool_peers.first_strike_factored)
    compare("the first strike, warm", own, "icepool.map", whole)
    compare("the first strike, warm", own, "icepool, hand-factored", factored)
    for work, name in (
        ("first_strike", "the first strike, fresh"),
        ("widest_set", "the widest set in 10d10"),
    ):
        script = [sys.executable, str(HERE / "fresh_process.py"), "interpreter"]
        runs = [[output([*script, one]).split() for one in (work, f"{work}_by_icepool")] for _ in range(7)]
        assert all(ours[1] == theirs[1] for ours, theirs in runs)
        own, peer = (median(float(run[side][0]) for run in runs) for side in (0, 1))
        compare(name, own, "icepool", peer)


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
        "fights": (10_000, lambda size: [*CLI, "simulate", str(DUEL), "--jobs", "1", "-n", str(size)]),
    }
    for name, (size, command) in works.items():
        (small, _), (large, memory) = (measured(command(count), scratch) for count in (size, size * 10))
        print(f"{size * 10:,} {name} against {size:,}: {large / small:.1f} times the time, {memory:.0f} MB")


def games(scratch: Path) -> None:
    """The release's games on its own interpreter and on this one, and then today's games, in the same encounters."""
    archive = subprocess.run(
        ["git", "archive", RELEASE, "rulesets", "examples"], cwd=HERE.parent, capture_output=True, check=True
    )
    subprocess.run(["tar", "x"], cwd=scratch, input=archive.stdout, check=True)
    for game, name in ENCOUNTERS.items():
        script, encounter = str(HERE / "fresh_process.py"), str(scratch / "examples" / f"{name}.yaml")
        then, now = (str(folder / "rulesets" / game / "ruleset.yaml") for folder in (scratch, HERE.parent))
        commands = (
            [release_python(), script, "rulewright", "fights", then, encounter],
            [sys.executable, script, "interpreter", "fights", then, encounter],
            [sys.executable, script, "interpreter", "fights", now, encounter],
        )
        runs = [[float(output(command)) for command in commands] for _ in range(3)]
        theirs, unchanged, ours = map(median, zip(*runs, strict=True))
        print(
            f"{game:<14} {1 / ours:6,.0f} fights a second, {theirs / ours:.2f} times the release's; "
            f"its own game here, {theirs / unchanged:.2f} times"
        )


def best(scratch: Path) -> None:
    for game, name in ENCOUNTERS.items():
        lab = rulewright.load(game).lab(name, seed=1)
        (plain,) = seconds(lambda lab=lab: lab.simulate(500).result(), repeats=3)
        for side in lab.simulate(1).result().wins:
            start, found = time.perf_counter(), lab.best(side).result()
            share = (time.perf_counter() - start) / (40 * plain)
            gain = f"{found.default_wins:.0%} to {found.wins:.0%}"
            print(f"{game}: --best takes {side} from {gain}, in {share:.2f} of the time of 20,000 fights")


def exact_duels(scratch: Path) -> None:
    skirmish, duel = HERE.parent / "examples" / "skirmish.yaml", scratch / "veteran-and-thug.yaml"
    duel.write_text("format: 1\nsides: {a: [veteran], b: [thug]}")
    asked = ["simulate", str(duel), "-r", str(skirmish)]
    assert abs(json.loads(output([*CLI, *asked, "--exact", "--json"]))["wins"]["a"] - 0.98070675807) < 1e-9
    own, memory = measured([*CLI, *asked, "--exact"], scratch)
    peer, _ = measured([*CLI, *asked, "-n", "40000", "--jobs", "1"], scratch)
    compare(f"skirmish, exact, {memory:.0f} MB", own, "40,000 sampled", peer)
    for game, one, other in DUELS:
        start = time.perf_counter()
        sides = ["--side", f"a={one}", "--side", f"b={other}"]
        ran = subprocess.run(
            [*CLI, "simulate", "-r", game, *sides, "--exact"], capture_output=True, text=True
        )
        assert ran.returncode == 0 or "leave out --exact" in ran.stderr
        outcome = "refused" if ran.returncode else "solved"
        print(f"{game}: {one} against {other} is {outcome} in {time.perf_counter() - start:.1f} s")


def lab(scratch: Path) -> None:
    examples = HERE.parent / "examples"
    base, house = (rulewright.load(examples / f"{name}.yaml") for name in ("skirmish", "bloodier"))
    found = (
        base.lab(examples / "ambush.yaml", seed=1, jobs=None).compare(against=[house], within="1%").result()
    )
    ours, theirs = (answers[()] for answers in found.answers.values())
    spread = sum(one.wins["watch"] * (1 - one.wins["watch"]) for one in (ours, theirs))
    unpaired = spread * (1.959964 / 0.01) ** 2
    print(
        f"A difference to within one point: {ours.fights:,} fights, {ours.fights / unpaired:.2f} of those unpaired"
    )

    rules, courtyard = rulewright.load("bhakashal"), examples / "bhakashal-courtyard.yaml"
    ranked = rules.lab(courtyard, seed=1, jobs=None).rank("roluk.critical", 2_000).result()
    in_full = {
        one.option: rules.simulate(
            courtyard, 2_000, seed=1, jobs=2, prefer={"roluk.critical": [one.option]}
        ).wins["intruder"]
        for one in ranked.ranking
    }
    assert ranked.ranking[0].option == max(in_full, key=in_full.__getitem__)
    print(
        f"The best of {len(in_full)} criticals: {ranked.fights / (2_000 * len(in_full)):.2f} of the fights in full"
    )

    asked = [*CLI, "simulate", str(examples / "ambush.yaml"), "--jobs", "1", "--tally", "--of", "veteran.hp"]
    few, many = (
        measured([*asked, "--each", str(scratch / f"{n}.csv"), "-n", n], scratch)[1]
        for n in ("3000", "30000")
    )
    print(f"With --tally, --of and --each: {few:.1f} MB for 3,000 fights, and {many:.1f} MB for 30,000")


def store(scratch: Path) -> None:
    encounter, inputs = HERE.parent / "examples" / "ambush.yaml", {"attacker": "veteran", "target": "thug_1"}
    folders = {10: scratch / "young", 10_000: scratch / "old"}
    for commands, folder in folders.items():
        folder.mkdir()
        with chdir(folder):
            output([*CLI, "fight", "start", str(encounter)])
            fight = rulewright.Campaign().fight
            for _ in range(commands - 1):
                fight.do("attack", inputs, rolls=[12, 1])

    def run_in(folder: Path, command: str) -> Callable[[], object]:
        return lambda: subprocess.run([*CLI, *command.split()], cwd=folder, check=True, capture_output=True)

    for command in ("fight do attack attacker=veteran target=thug_1 --rolls 1", "fight status"):
        young, old = seconds(*(run_in(folder, command) for folder in folders.values()), repeats=9)
        name = " ".join(command.split()[:2])
        print(f"{name} after 10,000 commands: {old * 1000:.0f} ms, {old / young:.2f} times that after 10")


def play(scratch: Path) -> None:
    """From Enter to the next question and the tracker, on a pseudo-terminal. The extras' turns are in that time."""
    import pexpect

    for game, (party, extra) in FOUR_AGAINST_SIX.items():
        folder = Path(tempfile.mkdtemp(dir=scratch))
        line = f"play -r {game} --side party={party} --side foes={extra}:6 --seed 1".split()
        child, waits = (
            pexpect.spawn(CLI[0], [*CLI[1:], *line], cwd=folder, env=os.environ | {"TERM": "xterm"}),
            [],
        )
        child.delaybeforesend = None
        for _ in range(31):
            start = time.perf_counter()
            child.expect_exact("\x1b[6n")  # a prompt begins by asking where the cursor is
            child.send("\x1b[5;1R")
            child.expect(r"\? \w")  # the question comes below the tracker
            waits.append(time.perf_counter() - start)
            child.send("\r")
        child.close(force=True)
        command = [*CLI, "fight", "do", "rest", party.partition(",")[0]]
        (once,) = seconds(partial(subprocess.run, command, cwd=folder, check=True, capture_output=True))
        compare(f"{game}: the next question", median(waits[1:]), "one 'fight do'", once)
        print(f"{'':<30} at the longest {max(waits[1:]) * 1000:.0f} ms")


def workshop(scratch: Path) -> None:
    from in_a_browser import time_edits

    for game, attack in (("bhakashal", ATTACK), ("harp", ["attack", "attacker=athan", "target=kobold"])):
        resolve = partial(output, [*CLI, "resolve", "-r", game, *attack])
        before = seconds(resolve, repeats=9)
        odds, fights = time_edits(CLI, game, Path(tempfile.mkdtemp(dir=scratch)))
        warm = median([*before, *seconds(resolve, repeats=9)])
        for name, times in (("new odds", odds), ("the first fights", fights)):
            print(
                f"{game}: {name} in {median(times) * 1000:.0f} ms, {median(times) / warm:.1f} times a resolve of "
                f"{warm * 1000:.0f} ms; the first edit {times[0] / warm:.1f} times, the slowest {max(times) / warm:.1f}"
            )


PARTS = {
    part.__name__: part
    for part in (
        start_up,
        duel,
        odds,
        best,
        exact,
        exact_duels,
        lab,
        scaling,
        games,
        store,
        play,
        workshop,
    )
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    compileall.compile_dir(
        HERE.parent / "interpreter", quiet=1
    )  # as pip does on installing, for the peers too
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RULEWRIGHT_CACHE"] = scratch
        for name in sys.argv[1:] or PARTS:
            PARTS[name](Path(scratch))
