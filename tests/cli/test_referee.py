"""The referee's hand in `fight` and `campaign`, and what lies between fights."""

import pytest
from support import GAMES, write, write_rules
from test_play import BRAWL

import interpreter as rulewright

HEALTH = {"bhakashal": "hp", "oa": "hp", "staredown": "hp", "solar-blades": "vitality", "harp": "hits"}


@pytest.fixture
def fight(cli):
    cli(f"campaign init . -r {write_rules(BRAWL)}")
    cli("campaign add mira like=ann")
    cli("campaign add tam like=ann hp=12")
    cli("fight start --side party=mira,tam --side rats=rat:2")
    return lambda: cli("fight status --json").json


def hp(status):
    return {name: sheet["hp"] for name, sheet in status["combatants"].items()}


@pytest.mark.parametrize(
    ("words", "changed"),
    [
        ("rat_2", {"rat_2": 4}),
        ("target=rat_2", {"rat_2": 4}),
        ("rat_1 t", {"tam": 7}),
        ("attacker=rat_1 m", {"mira": 15}),
        ("rats", {"rat_1": 4, "rat_2": 4}),
        ("target=tam,rat_1", {"tam": 7, "rat_1": 4}),
        ("target=all", {"mira": 15, "tam": 7, "rat_1": 4, "rat_2": 4}),
    ],
)
def test_words_fill_the_inputs_and_a_group_is_each_in_turn(cli, fight, words, changed):
    before = hp(fight())
    cli(f"fight do strike {words} --rolls {','.join(['=5'] * len(changed))}")
    assert hp(fight()) == before | changed
    cli("fight undo")
    assert hp(fight()) == before


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("fight do strike mira tam rat_1", "no input left for 'rat_1'"),
        ("fight do strike target=tam,nobody", "Nobody here is called 'nobody'"),
        ("fight set tam hq-=2", "Choose from: max_hp or hp"),
        ("fight set tam hp-=lots", "is not dice"),
        ("fight odds strike rats", "one action at a time"),
        ("simulate --side party=mira", "at least two sides"),
        ("simulate --side party=mira --side rats=", "has nobody in it"),
        ("simulate --side party=mira --side rats=rat:0", "count"),
        ("simulate --side party=mira --side rats=rat --brief", "--replay 1"),
    ],
)
def test_a_slip_is_told_and_changes_nothing(cli, fight, line, cure):
    before = fight()
    assert cure in cli(line, 2).err
    assert fight() == before


def test_damage_and_healing(cli, fight):
    cli("fight set tam hp-=2d1+3")
    cli("fight set tam hp+=1")
    assert hp(fight())["tam"] == 12 - 5 + 1
    assert "hp+=5" in cli("fight set tam hp=+5").err
    assert hp(fight())["tam"] == 5


def test_a_note_runs_out_or_follows_its_character(cli, fight):
    def notes():
        return [one["name"] for one in fight()["durations"]["tam"]]

    cli("fight set tam --note poisoned --rounds 1")
    cli("fight set tam --note cursed")
    for expected in (["poisoned", "cursed"], ["cursed"]):
        for _ in range(4):
            cli("fight next")
        assert notes() == expected
    cli("fight end")
    assert "cursed" in cli("campaign status").out
    cli("fight start --side party=tam --side rats=rat")
    assert notes() == ["cursed"]
    cli("fight set tam --remove cursed")
    assert notes() == []


def test_another_place_in_the_order(cli, fight):
    cli("fight set tam --at 18")
    assert [turn["who"] for turn in fight()["order"]] == ["mira", "rat_1", "rat_2", "tam"]


def test_odds_are_of_the_fight_as_it_stands(cli, fight):
    cli("fight set rat_1 hp=7")
    found = cli("fight odds strike rat_1 --of 'target.hp <= 0' --json").json["outputs"]["target.hp <= 0"]
    assert {"value": True, "p": "3/16"} in found  # 3 4, 4 3 and 4 4
    assert hp(fight())["rat_1"] == 7


def test_auto_warns_of_a_turn_that_has_been_acted_in(cli, fight):
    cli("fight do strike rat_1 rat_2")
    assert not cli("fight auto").err
    cli("fight do strike rat_1")
    assert "Tam has acted in this turn already" in cli("fight auto").err


def test_a_brief_log_has_a_line_for_each_blow(cli, fight):
    cli("fight do strike rat_1 --rolls 4,4")
    cli("fight next")
    cli("fight auto --rolls 1,1 --choose target=rat_1")
    assert cli("fight log --brief").out.splitlines() == [
        "== Round 1 ==",
        "Mira strikes Rat 1. Rat 1 loses 8 hp (1 left).",
        "Tam strikes Rat 1. Rat 1 loses 2 hp (-1 left), and is now out.",
    ]


def test_a_character_is_shown_and_removed(cli):
    cli("campaign init . -r harp")
    cli("campaign add bren like=athan")
    fields = {one["field"]: one for one in cli("campaign show bren --json").json["fields"]}
    assert fields["weapon"]["from"] == "as athan" and " + " in fields["ob"]["from"]
    cli("campaign remove bren")
    assert cli("campaign status --json").json["characters"] == {}
    cli("campaign undo")
    assert list(cli("campaign status --json").json["characters"]) == ["bren"]


def test_rolled_extras_are_thrown_anew_for_each_fight(cli):
    rules = rulewright.load(write_rules(BRAWL))
    horde = {
        "sides": {
            "party": [{"like": "ann", "hp": 1}],
            "rats": [{"like": "rat", "hp": "1d2+20", "count": "1d2"}],
        },
        "tactics": {"ann": {"target": ["rat_1"]}},
    }
    seen = [rules.fight(horde, seed=seed).status().combatants for seed in range(40)]
    assert {len(everyone) for everyone in seen} == {2, 3}
    assert {(one["rat_1"]["hp"], one["rat_2"]["hp"]) for one in seen if "rat_2" in one} == {
        (first, second) for first in (21, 22) for second in (21, 22)
    }
    # Ann strikes the first rat once, and falls. The second, where there is one, is never hurt.
    many = rules.simulate(horde, 400, seed=1)
    assert many.combatants["rat_2"].means["hp"] == pytest.approx(21.5, abs=0.15)
    assert many == rules.simulate(horde, 400, seed=1, jobs=2)
    first = rules.simulate(horde, 1, seed=5).combatants["rat_1"].means["hp"]
    assert rules.replay(horde, 1, seed=5).combatants["rat_1"]["hp"] == first
    write("horde.yaml", "format: 1\nsides: {a: [ann], b: [{like: rat, count: 1d4}]}")
    assert "has dice" in cli("simulate horde.yaml -r rules.yaml --exact", 1).err


@pytest.mark.parametrize("game", GAMES)
def test_the_whole_party_rests_in_one_command(cli, game):
    def health():
        return [sheet[HEALTH[game]] for sheet in cli("campaign status --json").json["characters"].values()]

    cli(f"campaign init . -r {game}")
    for name in ("mira", "tam", "bo"):
        cli(f"campaign add {name} like={next(iter(rulewright.load(game).program.roster))}")
    whole = health()
    cli(f"campaign set mira {HEALTH[game]}=0")
    cli(f"campaign set tam {HEALTH[game]}-=2")
    cli("campaign do rest who=all days=90")
    assert health() == whole


def test_an_unknown_class_is_refused_with_a_way_to_have_it(cli):
    cli("campaign init . -r bhakashal")
    advice = cli("campaign add mira like=roluk class=thaumaturge", 2).err.partition("name it: ")[2].strip()
    cli(f"campaign add mira like=roluk class={advice}")
    assert "thaumaturge" in cli("campaign show mira").out


def test_a_weapon_of_ones_own_goes_by_its_name(cli):
    cli("campaign init . -r bhakashal")
    cli("campaign add mira like=wayar 'weapons=[{like: broadsword, name: scimitar}]'")
    assert "scimitar" in cli("campaign status").out
    assert "scimitar" in cli("fight start --side party=mira --side watch=guard").out


def test_one_rule_is_shown_by_its_number(cli):
    assert cli("show -r bhakashal 14").out.split() == [
        "14.",
        "When",
        "both",
        "of",
        "a",
        "jaguar's",
        "claws",
        "hit,",
        "it",
        "rakes",
        "with",
        "two",
        "more",
        "attacks.",
    ]


def test_a_default_that_would_not_be_read_is_warned_of():
    (warning,) = rulewright.load(
        write_rules("actions: {act: {inputs: {n: {from: '[1, 2]', default_from: 1 + 1}}, outputs: [n]}}")
    ).warnings
    assert "'default_from' is not read" in warning.message
