"""No command replaces a file that is not its own, and nothing quotes a file that was not meant."""

import signal
import time
from pathlib import Path

import pytest
from support import DUELLISTS, copy_skirmish, failure, spawn, write, write_rules

import interpreter as rulewright

WRITERS = {
    "notes.html": "book -r skirmish.yaml -o",
    "odds.html": "odds --dice 1d6 --html",
    "fights.html": "simulate ambush.yaml -n 2 --html",
    "diary.csv": "simulate ambush.yaml -n 2 --each",
    "packed.yaml": "pack bloodier.yaml -o",
    "made.yaml": "table import t.csv -o",
    "out.csv": "table export -r skirmish.yaml weapons --format csv -o",
    "journal.md": "campaign log -o",
}
each_writer = pytest.mark.parametrize(("file", "command"), WRITERS.items(), ids=list(WRITERS))
SECRET = "password: hunter2\ntoken: [hunter2\n"


@pytest.fixture(autouse=True)
def campaign(cli):
    copy_skirmish()
    write("t.csv", "d2,What\n1,a\n2,b\n")
    cli("campaign init -r skirmish.yaml")
    cli("campaign add mira like=veteran")


@each_writer
def test_a_file_is_replaced_only_while_it_is_as_we_made_it(cli, file, command):
    mine = write(file, "\ufefffight,how it went\n1,badly\n").read_bytes()
    assert "--force" in cli(f"{command} {file}", 1).err
    assert Path(file).read_bytes() == mine
    cli(f"{command} {file} --force")
    cli(f"{command} {file}")
    Path(file).write_bytes(changed := Path(file).read_bytes() + b"my note")
    cli(f"{command} {file}", 1)
    assert Path(file).read_bytes() == changed


@each_writer
def test_not_even_force_replaces_the_store_or_an_input(cli, file, command):
    source = "t.csv" if "import" in command else "skirmish.yaml"
    targets = [
        "campaign.sqlite",
        "campaign.yaml",
        *([] if "--dice" in command or "log" in command else [source]),
    ]
    for target in targets:
        before = Path(target).read_bytes()
        Path(file).unlink(missing_ok=True)
        Path(file).symlink_to(target)
        for name in (target, file):
            assert "never written over" in cli(f"{command} {name} --force", 1).err
        assert Path(target).read_bytes() == before


def test_one_fights_journal_does_not_replace_anothers(cli):
    for status in (0, 1):
        cli("fight start ambush.yaml")
        cli("fight end")
        cli("fight log -o journal.md", status)


def test_being_stopped_leaves_no_hidden_file():
    with spawn("simulate ambush.yaml -n 9000000 --jobs 1 --each all.csv") as run:
        while not list(Path().glob(".all.csv*")):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(signal.SIGTERM)
    assert list(Path().glob(".all.csv*")) == []


def test_a_file_that_excel_holds_open_is_told_as_that(cli, monkeypatch):
    def held(draft, target):
        error = PermissionError(13, "Access is denied")
        error.winerror = 32
        raise error

    write("out.csv", "x")
    monkeypatch.setattr(Path, "replace", held)
    assert "Close it there" in cli("table export weapons -o out.csv --force", 1).err


def test_in_the_api_only_a_path_or_an_opt_in_names_a_sheet_file(cli):
    write("hero.yaml", "like: veteran")
    rules, campaign = rulewright.load("skirmish.yaml"), rulewright.Campaign()
    for attempt in (
        lambda: rules.resolve("attack", DUELLISTS | {"target": "hero.yaml"}),
        lambda: rules.odds("attack", DUELLISTS | {"target": "{like: hero.yaml}"}),
        lambda: rules.simulate({"sides": {"a": ["hero.yaml"], "b": ["thug"]}}, 1),
        lambda: rules.fight("ambush.yaml").join("gang", "hero.yaml"),
        lambda: campaign.add("tam", {"like": "hero.yaml"}),
        lambda: campaign.do("attack", DUELLISTS | {"target": "hero.yaml"}),
        lambda: campaign.start({"sides": {"a": ["hero.yaml"], "b": ["thug"]}}),
    ):
        assert "no combatant called" in failure(attempt)
    opted = rulewright.load("skirmish.yaml", sheet_files=True)
    for ruleset, target in ((rules, Path("hero.yaml")), (opted, "hero.yaml")):
        assert (
            ruleset.resolve("attack", DUELLISTS | {"target": target}).combatants["target"]["name"] == "hero"
        )
    campaign.add("tam", {"like": Path("hero.yaml")})
    cli("campaign add zed like=hero.yaml")


@pytest.mark.parametrize(
    "text",
    ["extends: ../private/config.yaml", "include: config.yaml", "include: .env", "tables: {t: {file: .env}}"],
)
def test_a_ruleset_can_not_have_another_file_quoted(cli, text):
    for name in ("private/config.yaml", "theirs/config.yaml", "theirs/.env"):
        write(name, SECRET)
    told = cli(f"check {write_rules(text, 'theirs/rules')}", 1).err
    assert "hunter2" not in told and "password" not in told and "rules.yaml:3" in told


def test_a_file_of_another_kind_is_named_and_never_quoted():
    rules = rulewright.load("skirmish.yaml")
    file = write("config.yaml", SECRET)
    for attempt in (
        rulewright.load,
        rules.simulate,
        lambda one: rules.resolve("attack", DUELLISTS | {"target": one}),
    ):
        assert "config.yaml" in (told := failure(attempt, file)) and "hunter2" not in told
