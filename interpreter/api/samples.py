"""A command to copy, for trying an action."""

import shlex

from ..model.plain import typed
from ..model.program import Field, Program, Routine
from ..read.nodes import Node
from .ruleset import Ruleset


def sample_command(ruleset: Ruleset, action: Routine, rules: str) -> str:
    """One to copy: from an example of the action, or else made up from its inputs."""
    examples = ruleset.source.document["examples"].items
    plays = (move for example in examples for move in example["play"].items if move["do"].text == action.name)
    by_roster = (
        move
        for move in plays
        if all(_is_known(ruleset.program, action, *pair) for pair in move["inputs"].entries.items())
    )
    for example in (*examples, *by_roster):
        given = example["inputs"].entries
        if (
            action.name in (example["action"].text, example["do"].text)
            and "refused" not in example
            and "refused" not in example["expect"]
        ):
            inputs = [f"{name}={node}" for name, node in given.items()]
            break
    else:
        needed = [one for one in action.inputs if one.required]
        inputs = [f"{one.name}={_sample(ruleset.program, one, at)}" for at, one in enumerate(needed)]
    return shlex.join(["rulewright", "resolve", "-r", rules, action.name, *inputs])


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
    return samples.get(kind.kind) or typed(wanted.low if wanted.low is not None else min(1, wanted.high or 1))
