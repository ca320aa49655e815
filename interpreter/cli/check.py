"""`check`: find the mistakes in rulesets and encounters."""

import time
from collections.abc import Sequence
from pathlib import Path

import click

from ..display.lines import Line, Styled
from ..errors import InputError, RulesError, describe
from ..inputs.files import Encounter, Origins, encounter_file, is_encounter
from ..play.examples import ExampleResult
from ..ruleset import Ruleset, check
from ..spelling import counted
from . import completion
from .loading import encounter_ruleset, named_ruleset, with_characters
from .options import command, json_option, rules_option
from .output import report, say

WATCH_PAUSE = 0.3

many_rules = click.argument("named", nargs=-1, metavar="[RULES]...", shell_complete=completion.rulesets)


def named_rulesets(named: Sequence[str], rules: str | None) -> list[str]:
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


def checked_rulesets(names: list[str], origins: Origins | None = None) -> list[Ruleset]:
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
        _watch(named_rulesets(named, rules))
    rulesets = checked_rulesets(named_rulesets(named, rules))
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
            for ruleset in checked_rulesets(names, origins):
                say(*_verdict(ruleset), *example_lines(ruleset, ruleset.test()))
        except RulesError as error:
            if not origins.digests:
                raise
            say(str(error))
        say("Watching for a save. Ctrl-C stops.", "")
        while origins.are_unchanged():
            time.sleep(WATCH_PAUSE)
        time.sleep(WATCH_PAUSE)  # an editor may save in several steps


def example_lines(ruleset: Ruleset, results: list[ExampleResult]) -> list[Line]:
    lines: list[Line] = []
    failed = [result for result in results if not result.passed]
    for result in failed:
        lines += [[Styled("Failed: ", "bad"), result.name], describe(result.problems)]
    passed = f"{counted(len(results) - len(failed), 'example')} passed"
    summary = Styled(f"{passed}, {len(failed)} failed", "bad") if failed else Styled(passed, "good")
    return [*lines, [f"{ruleset.name}: ", summary]]
