"""Every example of every ruleset that we ship or test with, each as a test of its own."""

from functools import cache

import pytest
from support import DUELLISTS, ROOT, copy_skirmish, edit

from interpreter.errors import describe
from interpreter.play.examples import run_example
from interpreter.ruleset import check

FILES = [
    *sorted(ROOT.glob("rulesets/*/ruleset.yaml")),
    *sorted(ROOT.glob("tests/language/*.yaml")),
    *(
        file
        for file in sorted(ROOT.glob("examples/*.yaml"))
        if "\nsides:" not in file.read_text(encoding="utf-8")
    ),
]
checked = cache(check)


def examples():
    for file in FILES:
        for example in checked(file).source.document["examples"].items:
            yield pytest.param(file, example, id=f"{checked(file).name}: {example['name']}")


@pytest.mark.parametrize(("file", "example"), list(examples()))
def test_example(file, example):
    assert describe(run_example(checked(file), example).problems) == ""


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("damage: 3,", "damage: 4,", "damage should be 4, but it is 3"),
        ("rolls: [9, 5]", "rolls: [9]", "too few rolls"),
        ("rolls: [9, 5]", "rolls: [9, 5, 1]", "left over: 1"),
        ("rolls: [9, 5]", "rolls: [9, 5]\n    refused: true", "should be refused"),
        ("rolls: [9, 5]", "rolls: [9, 7]", "no face '7'"),
    ],
)
def test_a_wrong_example_fails(cli, old, new, told):
    copy_skirmish()
    edit("skirmish.yaml", old, new)
    assert told in cli("test skirmish.yaml", 1).out
    assert cli("test skirmish.yaml --json", 1).json["failed"] == 1


def test_coverage_lists_what_no_example_reaches(cli):
    copy_skirmish()
    missed = {
        problem["message"].split(" of ")[1]
        for problem in cli("test skirmish.yaml --coverage --json").json["unreached"]
    }
    assert missed == {"initiative.", "take_turn.", "criticals[6].", "bleeding on round_end."}


def test_inherited_examples_show_what_a_house_rule_changes(cli):
    copy_skirmish()
    assert "change 0 of 2" in cli("test bloodier.yaml --inherited").out
    edit("bloodier.yaml", "23+: critical", "15-19: hit")
    assert "result should be graze, but it is hit" in cli("test bloodier.yaml --inherited").out


def test_what_just_happened_can_be_pasted_as_an_example(cli):
    copy_skirmish()
    inputs = " ".join(f"{name}={value}" for name, value in DUELLISTS.items())
    pasted = cli(f"resolve -r skirmish.yaml attack {inputs} rear=yes --rolls 20,=7,6 --as-example").out
    assert "target.hp: 2" in pasted
    edit("skirmish.yaml", "examples:\n", f"examples:\n{pasted}")
    assert cli("test skirmish.yaml --json").json["passed"] == 3
