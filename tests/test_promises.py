"""What a release stored still opens, and its names still hold. See fixtures/release-1/README.md."""

import json
import shutil

import pytest
from support import FIXTURES, as_it_was

import interpreter as rulewright

FOLDERS = sorted(path for path in (FIXTURES / "release-1").iterdir() if (path / "gave.json").exists())
each_game = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def gave(folder):
    return json.loads((folder / "gave.json").read_text(encoding="utf-8"))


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
def test_a_stored_fight_opens_as_it_was_and_can_be_finished(cli, folder, monkeypatch):
    monkeypatch.chdir(shutil.copytree(folder, "old"))
    recorded = gave(folder)
    formulas = [field.name for field in rulewright.load(folder.name).program.sheet if field.is_formula]
    for line in ("campaign status", "fight status", "fight undo", "fight redo", "fight status"):
        now, then = cli(f"{line} --json").json, recorded["printed"].get(line, {})
        assert (
            as_it_was(now, then, [*recorded["names"]["quiet fields"], *formulas, "shown", "text"]) == then
        ), line
    assert cli("fight auto --to-end --json").json["over"]
    cli("fight end")
    assert list(cli("campaign status --json").json["characters"]) == ["mira"]


@each_game
def test_the_same_faces_give_the_same_attack_and_the_same_odds(cli, folder):
    for line, then in gave(folder)["printed"].items():
        if line.startswith("resolve"):
            faces = ",".join(map(str, then["rolls"]))
            now = cli(f"{line.partition(' --seed')[0]} --rolls {faces} --json").json
            assert as_it_was(now["outputs"], then["outputs"], ()) == then["outputs"], line
        elif line.startswith("odds"):
            assert as_it_was(cli(f"{line} -r {folder.name} --json").json, then, ()) == then
