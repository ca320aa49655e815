"""The homebrewer's edit loop: start, check and test."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..api.examples import ExampleResult, inherited_results, unreached
from ..api.files import Encounter, Origins, encounter_file, is_encounter
from ..api.ruleset import Ruleset, check
from ..errors import InputError, Place, Problem, RulesError, describe
from ..show.lines import Line, Styled
from ..spelling import counted, listing
from ..write.outputs import OutputFile
from . import completion
from .loading import encounter_ruleset, loaded, named_ruleset, with_characters
from .options import command, force_option, json_option, rules_option
from .output import emit_file, emit_json, report, say, warn_of_rules

WATCH_PAUSE = 0.3

many_rules = click.argument("named", nargs=-1, metavar="[RULES]...", shell_complete=completion.rulesets)


def _names(named: Sequence[str], rules: str | None) -> list[str]:
    return [*named, *filter(None, [rules])] or [named_ruleset(None)]


def _check_encounter(path: Path, origins: Origins | None) -> Ruleset | None:
    """If that is what the file is: its rules, and that everyone in it can take the field."""
    if not is_encounter(path):
        return None
    if origins:
        origins.read(path.absolute(), None)
    encounter = Encounter.read(path)
    ruleset = check(named_ruleset(encounter_ruleset(None, encounter)), origins)
    ruleset.sheet_files = True
    with_characters(ruleset).fight(encounter)
    return ruleset


def _checked(names: list[str], origins: Origins | None = None) -> list[Ruleset]:
    """Tells the mistakes of them all at once."""
    rulesets, errors = [], []
    for name in names:
        try:
            rulesets.append(_check_encounter(encounter_file(name), origins) or check(name, origins))
        except RulesError as error:
            errors.append(error)
    if errors:
        raise type(errors[0]).of(dict.fromkeys(problem for error in errors for problem in error.problems))
    return rulesets


@command("check")
@many_rules
@rules_option
@click.option("--watch", is_flag=True, help="Check and test again at each save, until Ctrl-C.")
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
@json_option
def check_command(named: Sequence[str], rules: str | None, watch: bool, strict: bool, as_json: bool) -> int:
    """Find the mistakes in rulesets or encounters."""
    if watch and as_json:
        raise InputError("--watch never ends, so it can't print one JSON document. Leave one of them out.")
    if watch:
        _watch(_names(named, rules))
    rulesets = _checked(_names(named, rules))
    warnings = [warning.as_dict() for ruleset in rulesets for warning in ruleset.warnings]
    document = {"rulesets": [ruleset.name for ruleset in rulesets], "errors": [], "warnings": warnings}
    report(as_json, lambda: document, lambda: [line for ruleset in rulesets for line in _verdict(ruleset)])
    return 1 if strict and warnings else 0


def _verdict(ruleset: Ruleset) -> list[Line]:
    lines: list[Line] = [describe(ruleset.warnings, "warning: ")] if ruleset.warnings else []
    warned = Styled(f"loads, with {counted(len(ruleset.warnings), 'warning')}", "bad")
    return [*lines, [f"{ruleset.name}: ", warned if ruleset.warnings else Styled("no mistakes", "good")]]


def _watch(names: list[str]) -> None:
    while True:
        origins = Origins()
        try:
            for ruleset in _checked(names, origins):
                say(*_verdict(ruleset), *_test_lines(ruleset, ruleset.test()))
        except RulesError as error:
            if not origins.digests:
                raise
            say(str(error))
        say("Watching for a save. Ctrl-C stops.", "")
        while origins.are_unchanged():
            time.sleep(WATCH_PAUSE)
        time.sleep(WATCH_PAUSE)  # an editor may save in several steps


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
    for ruleset in _checked(_names(named, rules)):
        warn_of_rules(ruleset.warnings)
        results = ruleset.test()
        document["examples"] += [{"ruleset": ruleset.name} | result.as_dict() for result in results]
        document["errors"] += [problem.as_dict() for result in results for problem in result.problems]
        lines += _test_lines(ruleset, results)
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


def _test_lines(ruleset: Ruleset, results: list[ExampleResult]) -> list[Line]:
    lines: list[Line] = []
    failed = [result for result in results if not result.passed]
    for result in failed:
        lines += [[Styled("Failed: ", "bad"), result.name], describe(result.problems)]
    passed = f"{counted(len(results) - len(failed), 'example')} passed"
    summary = Styled(f"{passed}, {len(failed)} failed", "bad") if failed else Styled(passed, "good")
    return [*lines, [f"{ruleset.name}: ", summary]]


def _inherited_lines(results: list[ExampleResult]) -> list[Line]:
    changed = [result for result in results if not result.passed]
    lines: list[Line] = [
        f"These rules change {len(changed)} of {counted(len(results), 'inherited example')}."
    ]
    for result in changed:
        lines.append(f"  {result.name}")
        lines += [f"    {problem.message}" for problem in result.problems]
    return lines


@command("new")
@click.argument("name")
@click.option(
    "--extends",
    "base",
    metavar="RULES",
    shell_complete=completion.rulesets,
    help="Write house rules for these.",
)
@json_option
def new_command(name: str, base: str | None, as_json: bool) -> None:
    """Write a small working game, or a house-rule file, to start from."""
    from ..api.starters import write_starter

    file = Place(str(write_starter(Path(name), base))).short_file
    first = f"test {file} --inherited" if base else f"test {file}"
    lines = [
        f"Wrote {file}. Open it in an editor, and try:",
        f"  rulewright {first}",
        f"  rulewright show -r {file}",
        f"  rulewright check --watch {file}",
    ]
    report(as_json, lambda: {"file": file}, lambda: lines)


@command("pack")
@click.argument("named", required=False, metavar="[RULES]", shell_complete=completion.rulesets)
@rules_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE.yaml", help="By default the terminal."
)
@force_option
@json_option
def pack_command(
    named: str | None, rules: str | None, output: Path | None, force: bool, as_json: bool
) -> None:
    """Write a ruleset as one file, to hand to another group."""
    from ..api.packing import pack

    ruleset = loaded(named or rules)
    packed = pack(ruleset)
    document = {"folded": packed.folded, "extends": packed.bases}
    if output:
        OutputFile(output, f"a pack of {ruleset.name}", force).save(packed.text.encode())
        needs = f" It extends {listing(packed.bases)}, which Rulewright has built in." if packed.bases else ""
        lines = [f"Wrote {output}, from {listing(packed.folded)}.{needs}"]
        report(as_json, lambda: {"file": str(output), **document}, lambda: lines)
    elif as_json:
        emit_json({"text": packed.text, **document})
    else:
        emit_file(packed.text)
