"""`test`: run a ruleset's examples."""

from collections.abc import Sequence
from typing import Any

import click

from ..display.lines import Line
from ..errors import Problem, describe
from ..play.examples import ExampleResult, inherited_results, unreached
from ..spelling import counted
from .check import checked_rulesets, example_lines, many_rules, named_rulesets
from .options import command, json_option, rules_option
from .output import emit_json, say, warn_of_rules


@command("test")
@many_rules
@rules_option
@click.option("--coverage", is_flag=True, help="List the steps that no example reaches.")
@click.option(
    "--inherited", is_flag=True, help="Also run the bases' examples, and list the results that change."
)
@json_option
def test_command(
    named: Sequence[str], rules: str | None, coverage: bool, inherited: bool, as_json: bool
) -> int:
    """Run the examples of rulesets."""
    lines: list[Line] = []
    document: dict[str, Any] = {"examples": [], "errors": []}
    for ruleset in checked_rulesets(named_rulesets(named, rules)):
        warn_of_rules(ruleset.warnings)
        results = ruleset.test()
        document["examples"] += [{"ruleset": ruleset.name} | result.as_dict() for result in results]
        document["errors"] += [problem.as_dict() for result in results for problem in result.problems]
        lines += example_lines(ruleset, results)
        if inherited:
            theirs = inherited_results(ruleset, ruleset.source)
            document.setdefault("changed", []).extend(
                result.as_dict() for result in theirs if not result.passed
            )
            lines += _inherited_lines(theirs)
            results += theirs
        if coverage:
            missed = [
                Problem(f"No example reaches this step of {name}.", at)
                for name, at in unreached(ruleset.program, results, ruleset.source)
            ]
            document.setdefault("unreached", []).extend(problem.as_dict() for problem in missed)
            lines += (
                [describe(missed), f"Unreached steps: {len(missed)}."]
                if missed
                else ["Every step is reached."]
            )
    failed = sum(not example["passed"] for example in document["examples"])
    if as_json:
        emit_json({"passed": len(document["examples"]) - failed, "failed": failed} | document)
    else:
        say(*lines)
    return 1 if failed else 0


def _inherited_lines(results: list[ExampleResult]) -> list[Line]:
    changed = [result for result in results if not result.passed]
    lines: list[Line] = [
        f"These rules change {len(changed)} of {counted(len(results), 'inherited example')}."
    ]
    for result in changed:
        lines.append(f"  {result.name}")
        lines += [f"    {problem.message}" for problem in result.problems]
    return lines
