"""What a release gave still holds. fixtures/release-1/README.md says how its fixtures were made."""

import json
import shutil

import pytest
from support import FIXTURES

import interpreter as rulewright

FOLDERS = sorted(path for path in (FIXTURES / "release-1").iterdir() if (path / "gave.json").exists())
# Keys whose results were wrong, by game and command. Stun did not wear off on the unconscious.
CORRECTED = {("harp", "simulate"): ["stun"]}
each_game = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def gave(folder):
    return json.loads((folder / "gave.json").read_text(encoding="utf-8"))


def as_it_was(now, then, ignored):
    """`now` without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: then[key] if key in ignored else as_it_was(now[key], then[key], ignored)
            for key in then
            if key in now
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_it_was(*pair, ignored) for pair in zip(now, then, strict=True)]
    return now


@each_game
def test_a_game_keeps_its_names(folder):
    program, names = rulewright.load(folder.name).program, gave(folder)["names"]
    for kind, kept in {
        "constants": program.constants,
        "fields": program.sheet.by_name,
        "roster": program.roster,
        "conditions": program.conditions,
    }.items():
        assert set(names[kind]) <= set(kept)
    for name, columns in names["tables"].items():
        assert [column.name for column in program.tables[name].columns or ()][: len(columns)] == columns
    for name, used in names["actions"].items():
        assert set(used) <= {*program.actions[name].inputs.by_name, *program.actions[name].outputs}


@each_game
def test_a_store_a_house_rule_and_seeded_commands_give_what_they_gave(cli, folder, monkeypatch):
    monkeypatch.chdir(shutil.copytree(folder, "old"))
    recorded = gave(folder)
    for line, then in recorded["printed"]:
        corrected = CORRECTED.get((folder.name, line.split()[0]), ())
        ran = cli(f"{line} --json")
        now = ran.json | {
            "said": [entry["text"] for entry in ran.json.get("trace", ()) if entry["text"].startswith("At ")]
        }
        assert (as_it_was(now, then, [*recorded["names"]["quiet fields"], *corrected]), ran.err) == (
            then,
            "",
        ), line
