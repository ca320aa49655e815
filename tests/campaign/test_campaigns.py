from pathlib import Path

import pytest
from support import copy_skirmish, edit, write, write_rules

BLOW = "fight do attack attacker=veteran target=thug_1"


@pytest.fixture(autouse=True)
def skirmish():
    copy_skirmish()
    write("party.yaml", "format: 1\nsides: {party: [mira], gang: [thug]}")


def sheets(cli):
    return cli("fight status --json").json["combatants"]


def characters(cli):
    return cli("campaign status --json").json["characters"]


@pytest.fixture
def ambush(cli):
    """The veteran is at 4, and the thugs at 6 and 7."""
    return cli("fight start ambush.yaml --rolls 1,5,6")


@pytest.fixture
def mira(cli):
    cli("campaign init -r skirmish.yaml")
    cli("campaign add mira like=veteran skill=12")


def test_the_ambush_by_hand(cli, ambush):
    assert "no campaign here" in ambush.out
    cli(f"{BLOW} --rolls 20,6,1")
    assert cli("fight status --json").json["turn"] == ["veteran"]
    assert cli("fight next --json").json["turn"] == ["thug_2"]
    cli("fight do attack attacker=thug_2 target=veteran --rolls 13,4")
    assert cli("fight next --rolls 1,6,6 --json").json["round"] == 2
    cli("fight do attack attacker=veteran target=thug_2 --rolls 20,6,1")
    assert "victory for watch" in cli("fight next").out
    assert {name: sheet["hp"] for name, sheet in sheets(cli).items()} == {
        "veteran": 12,
        "thug_1": 0,
        "thug_2": 0,
    }
    assert "fight end" in cli("fight next", 1).err
    cli("fight end")
    assert "no fight under way" in cli("fight status", 1).err


def test_auto_one_turn_at_a_time_is_auto_to_the_end(cli, ambush):
    whole = cli("fight auto --to-end --json").json
    cli("fight undo")
    while not (step := cli("fight auto --json").json)["over"]:
        pass
    assert [step[key] for key in ("combatants", "round", "winner")] == [
        whole[key] for key in ("combatants", "round", "winner")
    ]


def test_status_at_a_glance(cli):
    cli("fight start ambush.yaml --rolls 1,3,6")
    cli(f"{BLOW} --rolls 20,1,4")
    cli("fight set thug_2 hp=4 --apply bleeding rate=2 --rounds 2")
    assert [" ".join(line.split()) for line in cli("fight status").out.splitlines()] == [
        "Round 1: Veteran's turn, at once with Thug 1",
        "HP",
        "> 4 Veteran watch ████████ 16/16",
        "= 4 Thug 1 gang ██████░░ 7/9 blinded (until attack made 2 times) (after acting)",
        "7 Thug 2 gang ████░░░░ 4/9 winded, bleeding (rate 2, 2 more rounds)",
    ]


def test_undo_restores_everything_and_redo_brings_back_the_same_dice(cli, ambush):
    before = cli("fight status --json").json
    first = cli("fight auto --round --json").json
    after = cli("fight status --json").json
    cli("fight undo")
    assert cli("fight status --json").json == before
    cli("campaign redo")
    assert cli("fight status --json").json == after
    assert "nothing to redo" in cli("fight redo", 1).err
    cli("fight undo")
    assert cli("fight auto --round --json").json["rolls"] == first["rolls"]


def test_the_referee_can_add_and_remove(cli, ambush):
    cli("fight join Gang like=thug count=2")
    cli("fight set thug_4 --apply blinded --until turn_end --of veteran")
    assert (sheets(cli)["thug_4"]["skill"], sheets(cli)["thug_3"]["side"]) == (3, "gang")
    cli("fight next")
    assert sheets(cli)["thug_4"]["conditions"] == []
    assert "has no 'blinded' to remove" in cli("fight set thug_4 --remove blinded", 2).err


def test_the_log_keeps_the_past_when_the_rules_change(cli, ambush):
    cli(f"{BLOW} --rolls 12,3")
    edit("skirmish.yaml", "20-24: hit", "20-24: miss")
    start, blow = cli("fight log --json").json["entries"]
    assert (start["command"], blow["action"], blow["rolls"], blow["outputs"]["result"]) == (
        "start",
        "attack",
        [12, 3],
        "hit",
    )
    assert sheets(cli)["thug_1"]["hp"] == 5


def test_the_journal_is_markdown_in_which_text_stays_text(cli):
    edit("skirmish.yaml", "A deep cut", "'<b>*cut*</b>'")
    cli("fight start ambush.yaml --rolls 1,5,6")
    cli(f"{BLOW} --rolls 20,1,1")
    cli("fight log -o journal.md")
    journal = Path("journal.md").read_text(encoding="utf-8")
    assert journal.startswith("# Ambush\n\n## Round 1\n")
    assert r"- \<b>\*cut\*\</b>!" in journal


def test_a_gained_field_takes_its_default_and_a_lost_one_is_kept(cli):
    edit("skirmish.yaml", "  skill: int\n", "  skill: int\n  luck: {type: int, default: 1}\n")
    cli("fight start ambush.yaml")
    cli("fight set veteran luck=7")
    edit("skirmish.yaml", "luck: {", "grit: {")
    cli(f"{BLOW} --rolls 1")
    assert (sheets(cli)["veteran"]["grit"], "luck" in sheets(cli)["veteran"]) == (1, False)
    edit("skirmish.yaml", "grit: {", "luck: {")
    assert sheets(cli)["veteran"]["luck"] == 7


def test_a_sheet_that_no_longer_fits_says_how_to_go_on(cli, ambush):
    edit("skirmish.yaml", "knife: [1d4, 1]", "shiv: [1d4, 1]")
    edit("skirmish.yaml", "weapon: knife", "weapon: shiv")
    assert "no row 'knife'" in cli("fight status", 1).err


def test_characters_keep_their_wounds_from_fight_to_fight(cli, mira):
    cli("campaign do attack attacker=thug target=mira --rolls 13,2")
    cli("fight start party.yaml mira.weapon.damage=3d4")
    cli("fight do attack attacker=thug target=mira --rolls 20,3,6")
    assert "is in the fight" in cli("campaign set mira hp=1", 1).err
    assert characters(cli)["mira"]["hp"] == 14
    cli("fight end")
    assert (characters(cli)["mira"]["hp"], characters(cli)["mira"]["conditions"]) == (11, ["bleeding"])
    assert (
        cli("resolve attack attacker=mira target=thug --rolls 10,4,4,4 --json").json["outputs"]["damage"]
        == 12
    )
    cli("fight start party.yaml")
    assert sheets(cli)["mira"]["hp"] == 11


def test_a_character_named_twice_is_one_person(cli, mira):
    cli("campaign do attack attacker=mira target=mira --rolls 10,1")
    assert characters(cli)["mira"]["hp"] == 14


def test_a_condition_that_names_an_outsider_outlasts_the_fight(cli):
    write_rules("""
        extends: skirmish.yaml
        conditions: {cursed: {inputs: {by: combatant}, modifiers: {skill: -by.max_hp}}}
    """)
    cli("campaign init -r rules.yaml")
    cli("campaign add mira veteran")
    cli("fight start party.yaml thug.max_hp=5")
    cli("fight set mira --apply cursed by=thug")
    cli("fight set mira --apply blinded --until turn_end --of thug")
    assert "free of blinded" in cli("fight end").out
    assert list(characters(cli)) == ["mira"]
    cli("fight start party.yaml")
    assert sheets(cli)["mira"]["skill"] == 4


def test_a_swap_keeps_each_games_sheets(cli, mira):
    cli("campaign set mira hp=3")
    assert cli("campaign use bloodier.yaml --json").json["characters"]["mira"]["hp"] == 3
    assert "in need of a sheet for harp: mira" in cli("campaign use harp").out
    cli("campaign add Mira like=athan")
    assert cli("campaign status --json").json["need_sheets"] == []
    assert cli("campaign use skirmish.yaml --json").json["characters"]["mira"]["hp"] == 3
    assert "already" in cli("campaign add mira like=thug", 1).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_use_changes_one_value_and_no_other_byte(cli, encoding):
    text = "# Notre épopée\r\nformat: 1\r\nruleset:   {}   # for now\r\nabout: 'ruleset: oa'\r\n"
    Path("campaign.yaml").write_bytes(text.format('"oa"').encode(encoding))
    cli("campaign use harp")
    assert Path("campaign.yaml").read_bytes() == text.format("harp").encode(encoding)


def test_no_swap_during_a_fight_or_to_rules_that_fail(cli, ambush):
    before = Path("campaign.yaml").read_bytes()
    assert "fight end" in cli("campaign use harp", 1).err
    cli("fight end")
    edit("bloodier.yaml", "23+", "23-")
    cli("campaign use bloodier.yaml", 1)
    assert Path("campaign.yaml").read_bytes() == before


def test_two_folders_play_two_games_from_any_depth(cli, monkeypatch):
    cli("campaign init 'one place' -r bloodier.yaml")
    cli("campaign init two -r harp")
    assert "a campaign already" in cli("campaign init two -r oa", 1).err
    home = Path.cwd()
    for folder, name in {"one place/notes": "bloodier", "two": "harp"}.items():
        (home / folder).mkdir(exist_ok=True)
        monkeypatch.chdir(home / folder)
        assert cli("show --json").json["name"] == name


def test_r_wins_over_the_encounter_and_that_over_the_campaign(cli):
    cli("campaign init -r harp")
    for option, result in {"": "hit", "-r bloodier.yaml": "critical"}.items():
        cli(f"fight start ambush.yaml {option}")
        assert cli(f"{BLOW} --rolls 14 --json").json["outputs"]["result"] == result
        assert "under way already" in cli("fight start ambush.yaml", 1).err
        cli("fight end")


def test_a_start_that_fails_leaves_no_campaign_behind(cli):
    cli("fight start ambush.yaml --rolls 9", 2)
    assert not list(Path().glob("campaign.*"))
