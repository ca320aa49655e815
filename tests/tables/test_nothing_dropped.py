"""Import drops no line or cell without a word: each is in the ruleset that it writes, or a warning is about it."""

import json
import re
from itertools import count
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import interpreter as rulewright

WORD = re.compile("w[a-z]{3}q")
sizes = st.integers(2, 4)


def listed(size, title, style):
    keys = {"dots": "{}. ", "bare": "{} ", "none": "", "bullets": "- "}
    marks = [("{}. " if number % 2 else "") if style == "some" else keys[style] for number in range(size)]
    return [title.format(size), *(mark.format(number) + "@" for number, mark in enumerate(marks, 1))]


def piped(size, header, block_id):
    return [
        f"| {header.format(size)} | @ |",
        "|-|-|",
        *(f"| {number} | @ |" for number in range(1, size + 1)),
        block_id,
    ]


def separated(size, header, extra):
    return [header.format(size), *(f"{number},@,@" for number in range(1, size + 1)), extra]


prose = st.sampled_from([["@ @."], ["@", "@"], [""], ["", "@:", ""], ["> @"], ["- @"], ["7 @"]])
lists = st.builds(
    listed,
    sizes,
    st.sampled_from(["d{} @", "@ (d{})", "@", "", "## d{} @", "d{} @\n*@*"]),
    st.sampled_from(["dots", "bare", "none", "bullets", "some"]),
)
pipes = st.builds(piped, sizes, st.sampled_from(["d{}", "Roll", "dice: 1d{}"]), st.sampled_from(["", "^id"]))
sheets = st.builds(
    separated,
    sizes,
    st.sampled_from(["d{},@,@", "@,,\nd{},@,@", "@,,\n@,,\nRoll,@,@", "@,@,\nd{},@,@", "@,@,@"]),
    st.sampled_from(["", ",@,", "@,,", "-,@,@", ",,@"]),
)


def with_words(text):
    """Each @ becomes a word that is nowhere else."""
    numbers = count()
    return re.sub(
        "@", lambda _: "w" + "".join(chr(97 + int(digit)) for digit in f"{next(numbers):03}") + "q", text
    )


def assert_all_told(name, text):
    try:
        found = rulewright.import_tables(Path(name), text.encode())
    except rulewright.RulesError as error:
        assert error.problems[0].place
        return
    lines, told = text.split("\n"), set()
    for message, place in found.warnings:
        last = re.search(r"Lines \d+ to (\d+)", message)
        is_whole_table = "A table is left out" in message or "no numbers to roll" in message
        told |= set(
            range(1, len(lines) + 1)
            if is_whole_table
            else range(place.line, int(last[1] if last else place.line) + 1)
        )
    lost = [
        line
        for at, line in enumerate(lines, 1)
        if at not in told and set(WORD.findall(line)) - set(WORD.findall(found.text))
    ]
    assert lost == [], found.text
    rulewright.load("made.yaml", files={"made.yaml": found.text})


def generated(strategy):
    return lambda test: settings(max_examples=300, derandomize=True, deadline=None, database=None)(
        given(strategy)(test)
    )


def joined(blocks):
    return with_words("\n".join(line for block in blocks for line in block))


@generated(st.lists(prose | lists | st.just([""]), min_size=1, max_size=5))
def test_a_paste(blocks):
    assert_all_told("t.txt", joined(blocks))


@generated(st.lists(prose | lists | pipes | st.just(["", "# @", ""]), min_size=1, max_size=5))
def test_a_note(blocks):
    assert_all_told("t.md", joined(blocks))


@generated(st.lists(sheets, min_size=1, max_size=3))
def test_a_sheet(blocks):
    assert_all_told("t.csv", joined(blocks))


results = st.sampled_from(
    [
        "@",
        {"text": "@"},
        {"name": "@", "description": "<p>@</p><p>@</p>"},
        {"text": "<b>@</b> [[1d4]] [[/damage 2d6 @]] ¬UUID[Item.@] ¬Check[@]{@}"},
        {"type": 1, "collection": "RollTable", "resultId": "x", "text": "@"},
        {"type": "document", "documentUuid": "RollTable.x", "name": "@", "description": "@"},
        {"type": "document", "documentCollection": "Actor", "text": "@"},
    ]
)


@generated(st.lists(st.lists(results, max_size=3), min_size=1, max_size=2))
def test_foundrys_tables(tables):
    documents = [{"name": "@", "description": "@", "results": results} for results in tables]
    text = with_words(json.dumps(documents, ensure_ascii=False).replace("}, ", "},\n")).replace("¬", "@")
    assert_all_told("t.json", text)
