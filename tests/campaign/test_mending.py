"""No edit to the rules strands a party, and each message's advice leads out."""

import errno
import os
import re
import sqlite3
from pathlib import Path

import pytest
from support import copy_skirmish, edit, write


@pytest.fixture(autouse=True)
def party(cli):
    copy_skirmish()
    write("party.yaml", "format: 1\nsides: {party: [mira, tam], gang: [thug]}")
    cli("campaign init -r skirmish.yaml")
    cli("campaign add mira like=veteran hp=5")
    cli("campaign add tam like=thug")


def advice(text, **filled):
    """The last command that a message offers."""
    command = re.findall(r"rulewright (.*)", text)[-1]
    return re.sub("[A-Z_]{4,}", lambda hole: filled[hole[0]], command)


def characters(cli):
    return cli("campaign status --json").json["characters"]


def rename_sword():
    edit("skirmish.yaml", "sword: [", "sabre: [")
    edit("skirmish.yaml", "weapon: sword", "weapon: sabre")


def test_after_a_row_is_renamed_the_others_go_on_and_set_mends_her(cli):
    rename_sword()
    assert list(characters(cli)) == ["tam"]
    cli("campaign do attack attacker=tam target=tam --rolls 1")
    assert "campaign set mira weapon=" in cli("campaign status").out
    cli(advice(cli("fight start party.yaml", 1).err, VALUE="sabre"))
    assert (characters(cli)["mira"]["weapon"], characters(cli)["mira"]["hp"]) == ("sabre", 5)


def test_in_a_fight_each_is_mended_in_turn(cli):
    cli("fight start party.yaml")
    edit("skirmish.yaml", "knife: [", "shiv: [")
    edit("skirmish.yaml", "weapon: knife", "weapon: shiv")
    first = cli(advice(cli("fight next", 1).err, VALUE="shiv"))
    assert cli(advice(first.err, VALUE="shiv")).err == ""
    assert [sheet["weapon"] for sheet in cli("fight next --json").json["combatants"].values()] == [
        "sword",
        "shiv",
        "shiv",
    ]


def test_a_fight_that_no_longer_fits_can_be_closed_with_its_wounds(cli):
    cli("fight start party.yaml")
    cli("fight set mira hp=2")
    rename_sword()
    cli("fight end")
    cli("campaign set mira weapon=sabre")
    assert characters(cli)["mira"]["hp"] == 2


def test_a_condition_whose_input_no_longer_fits_can_be_removed(cli):
    cli("campaign set mira --apply bleeding rate=2")
    edit("skirmish.yaml", "inputs: {rate: int}", "inputs: {rate: int, depth: int}")
    edit("skirmish.yaml", "with: {rate: 1}", "with: {rate: 1, depth: 1}")
    cli(advice(cli("campaign do attack attacker=mira target=tam", 1).err))
    assert characters(cli)["mira"]["conditions"] == ["winded"]


def test_a_new_field_with_no_default_can_be_given(cli):
    cli("campaign add own max_hp=3 skill=1 weapon=knife")
    edit("skirmish.yaml", "  skill: int\n", "  skill: int\n  luck: int\n")
    edit("skirmish.yaml", "weapon: sword}", "weapon: sword, luck: 1}")
    edit("skirmish.yaml", "weapon: knife}", "weapon: knife, luck: 2}")
    cli(advice(cli("campaign set own --apply blinded", 1).err, VALUE="7"))
    assert {name: sheet["luck"] for name, sheet in characters(cli).items()} == {"mira": 1, "tam": 2, "own": 7}


def test_after_the_rules_get_a_new_name_one_command_carries_the_sheets_over(cli):
    edit("skirmish.yaml", "name: skirmish", "name: brawl")
    assert "campaign carry skirmish" in cli("fight start party.yaml", 1).err
    assert "under the name skirmish" in cli("campaign status").out
    cli("campaign carry skirmish")
    assert (characters(cli)["mira"]["hp"], cli("campaign status --json").json["need_sheets"]) == (5, [])


@pytest.mark.parametrize("carried_during", [False, True])
def test_a_new_name_during_a_fight(cli, carried_during):
    cli("fight start party.yaml")
    edit("skirmish.yaml", "name: skirmish", "name: brawl")
    cli("fight set mira hp=2")
    if carried_during:
        cli("campaign carry skirmish")
        assert "carry" not in cli("fight end").out
    else:
        cli(advice(cli("fight end").out))
    assert {name: sheet["hp"] for name, sheet in characters(cli).items()} == {"mira": 2, "tam": 9}


@pytest.mark.parametrize("by_hand", [True, False])
def test_the_rules_file_is_renamed_during_a_fight(cli, by_hand):
    cli("fight start party.yaml")
    Path("skirmish.yaml").rename("ours.yaml")
    if by_hand:
        edit("campaign.yaml", "skirmish.yaml", "ours.yaml")
    else:
        cli(advice(cli("fight next", 1).err, PATH="ours.yaml"))
    assert "goes on under 'ours.yaml'" in cli("fight set mira hp=2").err
    assert cli("fight end").err == ""
    assert characters(cli)["mira"]["hp"] == 2


def test_set_says_what_was_worked_out_from_a_field_and_default_works_it_out_again(cli):
    cli("campaign use harp")
    cli("campaign add bren like=athan")
    told = cli("campaign set bren ranks=15 armor=plate").out
    db = characters(cli)["bren"]["db"]
    assert re.search(r"ob was worked out from ranks.*stays 43.*ob=default", told)
    assert re.search(rf"db was worked out from armor, and stays {db}", told)
    cli("campaign set bren armor=none ob=default")
    assert (characters(cli)["bren"]["ob"], characters(cli)["bren"]["db"]) == (50 + 5 * 2 + 6 + 7, db)


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOTSUP, errno.EPERM, None])
def test_saving_works_on_a_drive_without_links(cli, monkeypatch, code):
    def link(source, target):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "link", link) if code else monkeypatch.delattr(os, "link")
    cli("campaign init other -r harp")
    monkeypatch.chdir("other")
    cli("campaign add bren like=athan")
    assert "never written over" in cli("campaign log -o campaign.yaml", 1).err
    assert sorted(os.listdir()) == ["campaign.sqlite", "campaign.yaml"]


def test_a_store_on_a_share_opens(cli, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path}")
    assert list(characters(cli)) == ["mira", "tam"]


def test_only_damage_is_called_damage(cli, monkeypatch):
    def connect(*args, **options):
        raise sqlite3.OperationalError("the share has gone away")

    monkeypatch.setattr(sqlite3, "connect", connect)
    told = cli("campaign status", 1).err
    assert ("gone away" in told, "damaged" in told) == (True, False)
