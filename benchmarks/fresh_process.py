"""Works that run.py times in a process of their own: python fresh_process.py PACKAGE WORK [ARGUMENT...]

Each prints its seconds, and then what it found. PACKAGE is `interpreter` for this clone, or the installed `rulewright`.
"""

import sys
import time
from fractions import Fraction
from importlib import import_module
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))
rulewright = import_module(sys.argv[1])

WIDEST_SET = """
format: 1
name: sets
actions:
  match:
    outputs: [width]
    steps:
      - roll: {dice: faces(10d10)}
      - let: {width: "max([count(dice, face) for face in dice])"}
"""


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def mean(chances):
    return sum(Fraction(chance.value) * chance.p for chance in chances)


def fights(game, encounter):
    rules = rulewright.load(game)
    rules.simulate(encounter, 10, seed=2)
    return [timed(lambda: rules.simulate(encounter, 400, seed=1))[0] / 400]


def first_strike():
    """All that follows `load`: importing the solver, compiling, and the odds."""
    rules = rulewright.load("staredown")
    taken, odds = timed(
        lambda: rules.odds("first_strike", {"first": "swordsman", "second": "swordsman", "rounds": 5})
    )
    return taken, mean(odds.outputs["first_takes"])


def first_strike_by_icepool():
    taken, die = timed(import_module("icepool_peers").first_strike)
    return taken, die.marginals[2].mean()


def widest_set():
    rules = rulewright.load("sets.yaml", files={"sets.yaml": WIDEST_SET})
    rulewright.dice_odds("1d2")  # imports the solver, as the peer's is imported before it is timed
    taken, odds = timed(lambda: rules.odds("match"))
    return taken, mean(odds.outputs["width"])


def widest_set_by_icepool():
    d10 = import_module("icepool").d10
    taken, die = timed(lambda: d10.pool(10).largest_count())
    return taken, die.mean()


if __name__ == "__main__":
    print(*globals()[sys.argv[2]](*sys.argv[3:]))
