"""Each file in mistakes/ says, on the line at fault, what its error must contain. No other error may come."""

import re

import pytest
import yaml
from support import ROOT

from interpreter import RulesError
from interpreter.documents import reader as documents
from interpreter.ruleset import check

EXPECTED = re.compile(r"# error(?: (\d+))?( above)?: (.*)")
JARGON = re.compile(
    r"\b(token|schema|NoneType|str|dict|tuple|instance of|Traceback|LPAR|\$END|additionalProperties)\b"
)


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests" / "mistakes").glob("*.yaml")), ids=lambda file: file.stem
)
@pytest.mark.parametrize("loader", [documents.LOADER, yaml.SafeLoader], ids=["usual", "pure"])
def test_a_broken_file_gets_the_errors_that_it_states(file, loader, monkeypatch):
    monkeypatch.setattr(documents, "LOADER", loader)
    lines = enumerate(file.read_text(encoding="utf-8").split("\n"), 1)
    expected = {number - bool(found[2]): found for number, line in lines if (found := EXPECTED.search(line))}
    with pytest.raises(RulesError) as caught:
        check(file)
    problems = caught.value.problems
    assert [place.line for _, place in problems] == list(expected), str(caught.value)
    for message, place in problems:
        column, _, text = expected[place.line].groups()
        assert text in message
        assert place.column == int(column or place.column)
        assert not JARGON.search(message)


def test_an_error_shows_its_place_and_its_line(cli):
    told = cli(f"check {ROOT / 'tests/mistakes/yaml-twice.yaml'}", 1).err.split("\n")
    assert "yaml-twice.yaml:5:3: 'bonus' is written twice" in told[0]
    assert told[1].startswith("  5 |   bonus: 2")
    assert told[2] == "        ^"
