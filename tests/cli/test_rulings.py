"""Hurting, healing, skipping and removing, in every game; and a party that changes its rules."""

import math

import pytest
from support import GAMES
from test_play import sides


def health(cli):
    return {name: now for name, (now, _) in cli("fight status --json").json["health"].items()}


@pytest.fixture(params=GAMES)
def foes(cli, request):
    cli(f"fight start {sides(request.param)} --seed 1")
    sheets = cli("fight status --json").json["combatants"]
    return [name for name, sheet in sheets.items() if sheet["side"] == "foes"]


def lost(cli):
    return {
        name: most - now for name, (now, most) in cli("fight status --json").json["health"].items() if most
    }


def test_dice_are_thrown_once_for_all_and_it_can_be_undone(cli, foes):
    cli("fight set foes " + ("max_hp=8" if "guard_1" in foes else "--note tough"))
    before = health(cli)
    cli("fight hurt foes 1d4 --rolls 3")
    cli(f"fight heal {foes[0]},{foes[1]} 2")
    assert [lost(cli)[name] for name in foes] == [1, 1, 3, 3, 3, 3]
    cli("fight heal all 50")
    assert set(lost(cli).values()) == {0}
    for _ in range(3):
        cli("fight undo")
    assert health(cli) == before


def test_hit_points_that_are_not_yet_rolled_are_rolled_first(cli):
    cli("fight start -r bhakashal --side a=roluk --side b=guard --seed 1")
    assert health(cli)["guard"] is None
    cli("fight hurt guard 2 --rolls 5")
    assert cli("fight status --json").json["health"]["guard"] == [3, 5]


def test_those_who_skip_make_no_attack(cli, foes):
    cli("fight set all --skip 9")
    before = health(cli)
    assert "loses 9 turns" in cli("fight status").out
    assert cli("fight auto --round --json").json["round"] > 2
    assert health(cli) == before


def test_one_who_is_removed_comes_back_as_they_were(cli, foes):
    cli(f"fight hurt {foes[0]} 1")
    hurt = health(cli)[foes[0]]
    cli(f"fight remove {foes[0]},{foes[1]}")
    assert cli("fight status --json").json["removed"] == foes[:2] and foes[0] not in health(cli)
    cli(f"fight join foes {foes[0]}")
    assert health(cli)[foes[0]] == hurt


def test_set_takes_dice_for_rounds_a_fraction_for_the_place_and_a_name(cli):
    cli(f"fight start {sides('harp')} --seed 1")
    cli("fight set kobold_1 name=boss --note blessed --rounds 1d4 --rolls 3 --at 1.5")
    status = cli("fight status --json").json
    assert [(one["name"], one["rounds"]) for one in status["durations"]["boss"]] == [("blessed", 3)]
    assert [turn["at"] for turn in status["order"] if turn["who"] == "boss"] == ["3/2"]


@pytest.mark.parametrize(
    ("command", "cure"),
    [
        ("hurt kobld_1 3", "Did you mean 'kobold_1'"),
        ("hurt kobold_1 -- -3", "heal"),
        ("hurt kobold_1 lots", "2d6"),
        ("set foes name=boss", "one"),
    ],
)
def test_a_wrong_ruling_changes_nothing(cli, command, cure):
    cli(f"fight start {sides('harp')} --seed 1")
    before = cli("fight status --json").json
    assert cure in cli(f"fight {command}", status=2).err
    assert cli("fight status --json").json == before


def test_a_party_carries_its_share_of_health_and_its_level_to_other_rules(cli):
    cli("campaign init . -r oa")
    cli("campaign add mira like=kensai max_hp=9 level=3")
    cli("campaign hurt mira 5")
    assert "mira" in cli("campaign use harp mira=athan").out.lower()
    mira = cli("campaign status --json").json["characters"]["mira"]
    assert mira["hits"] == math.ceil(mira["max_hits"] * 4 / 9)
    cli("campaign heal mira 1")
    cli("campaign use oa mira=bandit")
    assert cli("campaign status --json").json["characters"]["mira"]["hp"] == 4
    cli("campaign use bhakashal mira=roluk")
    assert cli("campaign status --json").json["characters"]["mira"]["level"] == 3
