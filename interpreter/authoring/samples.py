"""Something to try first: inputs for an action, a question for odds, and a fight."""

import shlex
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..documents.nodes import Node
from ..errors import RulesError
from ..inputs.encounter import Encounter, example_encounters
from ..inputs.files import is_encounter, rules_named_by
from ..language.printing import as_typed
from ..language.program import Field, Program, Routine
from ..language.steps import Call, all_steps
from ..paths import SUFFIXES, data_folder
from ..ruleset import Ruleset

MOST_OUTPUTS = 3
LARGEST_ENCOUNTER = 100_000  # bytes


class OddsQuestion(NamedTuple):
    """A question for `odds`."""

    action: str
    inputs: dict[str, str]
    of: list[str]
    plus: tuple[str, ...] = ()


def sample_command(ruleset: Ruleset, action: Routine, rules: str) -> str:
    inputs = (f"{name}={value}" for name, value in sample_inputs(ruleset, action).items())
    return shlex.join(["rulewright", "resolve", "-r", rules, action.name, *inputs])


def sample_inputs(ruleset: Ruleset, action: Routine) -> dict[str, str]:
    """From an example of the action, or else made up."""
    examples = ruleset.source.document["examples"].items
    plays = (move for example in examples for move in example["play"].items if move["do"].text == action.name)
    by_roster = (
        move
        for move in plays
        if all(_is_known(ruleset.program, action, *pair) for pair in move["inputs"].entries.items())
    )
    for example in (*examples, *by_roster):
        is_refused = "refused" in example or "refused" in example["expect"]
        if action.name in (example["action"].text, example["do"].text) and not is_refused:
            return {name: str(node) for name, node in example["inputs"].entries.items()}
    needed = [one for one in action.inputs if one.required]
    return {one.name: _sample(ruleset.program, one, at) for at, one in enumerate(needed)}


def usual_questions(ruleset: Ruleset) -> list[OddsQuestion]:
    """The likeliest first: what a turn comes down to, between two of the roster."""
    program = ruleset.program
    reached = [program.fight.turn] if program.fight and program.fight.turn else []
    calls: Counter[str] = Counter()
    for name in reached:
        called = [step.action for step in all_steps(program.actions[name].body) if isinstance(step, Call)]
        calls.update(called)
        reached += [one for one in dict.fromkeys(called) if one not in reached]

    def rank(action: Routine) -> tuple[bool, ...]:
        people = sum(one.required and one.type.kind == "combatant" for one in action.inputs)
        needed = sum(one.required for one in action.inputs)
        return action.internal, people != 2, action.name not in calls, needed > people

    actions = sorted((one for one in program.actions.values() if one.outputs), key=rank)
    return [OddsQuestion(one.name, sample_inputs(ruleset, one), _telling_outputs(one)) for one in actions]


def _telling_outputs(action: Routine) -> list[str]:
    """A few words or a yes tell more at a glance than a number, and of the numbers the last is what it came to."""
    outputs = list(action.outputs.values())
    words = [one.name for one in outputs if one.type.words or one.type.kind == "bool"]
    numbers = [one.name for one in reversed(outputs) if one.type.is_numeric]
    return [*words[:1], *numbers[:1]] or [one.name for one in outputs[:MOST_OUTPUTS]]


def encounters_for(ruleset: Ruleset, folder: Path) -> list[Path]:
    """The folder's and the shipped ones that are for these rules, or for a base of theirs."""
    own = sorted(file for file in folder.glob("*") if file.suffix in SUFFIXES)
    layers = [layer.path for layer in reversed(ruleset.source.layers)]
    found = {}
    for file in [*own, *(data_folder("examples") / f"{name}.yaml" for name in example_encounters())]:
        with suppress(RulesError, OSError, ValueError):
            if file.stat().st_size < LARGEST_ENCOUNTER and is_encounter(file):
                found[file] = layers.index(rules_named_by(Encounter.read(file)) or ruleset.path)
    return sorted(found, key=found.__getitem__)


def _is_known(program: Program, action: Routine, name: str, given: Node) -> bool:
    wanted = action.inputs.by_name.get(name)
    is_combatant = wanted is not None and wanted.type.innermost.kind == "combatant"
    return not is_combatant or all(item.text in program.roster for item in given.items)


def _sample(program: Program, wanted: Field, position: int) -> str:
    kind, roster = wanted.type.innermost, list(program.roster) or ["SHEET.yaml"]
    if kind.kind in ("row", "table"):
        return program.tables[kind.name].rows[0].name if kind.kind == "row" else kind.name
    samples = {
        "combatant": roster[position % len(roster)],
        "bool": "no",
        "dice": "1d6",
        "text": (kind.words or ("text",))[0],
    }
    return samples.get(kind.kind) or as_typed(
        wanted.low if wanted.low is not None else min(1, wanted.high or 1)
    )
