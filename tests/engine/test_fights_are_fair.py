"""A fight's result depends on its rules and its seed, and its report says what happened."""

import io
import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from support import FIXTURES, GAMES, as_it_was, rules, write, write_rules

import interpreter as rulewright

# Three strike once each. The one with 1 hit point falls to any blow, and the others to none.
MOB = """
sheet: {hp: int, bow: {type: bool, default: true}}
conditions:
  bleeding: {triggers: {round_end: [{change: {self.hp: -1}}]}}
  burning: {triggers: {round_end: [{change: {self.hp: -3}}]}}
actions:
  turn:
    inputs: {actor: combatant}
    steps:
      - {require: actor.bow, otherwise: No bow}
      - {choose: target, from: foes(actor)}
      - {when: actor.side == 'mob', change: {target.hp: -1}}
fight: {turn: turn, out: self.hp <= 0, winner: ('mob' if this_round > 1 else null)}
roster: {weak: {hp: 1}, strong: {hp: 50}}
"""


@pytest.fixture
def play(cli, monkeypatch):
    def with_lines(command, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli(command).out

    return with_lines


def test_a_campaigns_character_is_never_forced_to_surrender(cli):
    cli("campaign init -r oa")
    cli("campaign add hiro like=samurai max_hp=12")
    cli("fight start --side party=hiro --side foes=bushi surprise=no --rolls 1,6")
    assert [one["can_be_subdued"] for one in cli("fight status --json").json["combatants"].values()] == [
        False,
        True,
    ]


def test_players_check_no_morale_and_taking_an_extra_makes_none(cli):
    cli("campaign init -r bhakashal")
    cli("campaign add mira like=guard")
    cli("fight start --side party=mira --side friends=wayar --side foes=guard --players friends")
    fight = rulewright.Campaign().fight
    fight.hand_over("guard", to_player=True)
    fight.hand_over("wayar", to_player=False)
    assert [cli(f"fight do morale who={who}", None).status for who in ("mira", "wayar", "guard")] == [1, 1, 0]


def test_a_character_in_a_fight_that_a_release_stored_is_a_player(cli, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURES / "store-v1-fight", "old"))
    odds = {
        who: cli(f"fight odds read_omen who={who} --of is_player(who) --json").json
        for who in ("mira", "squire", "lich")
    }
    assert [one["outputs"]["is_player(who)"][0]["value"] for one in odds.values()] == [True, True, False]


def test_the_second_releases_store_and_saved_fight_open_whole(cli, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURES / "store-v1-fight", "old"))
    then = json.loads(Path("status.json").read_text())
    saved = rulewright.load("crypt.yaml").resume(json.loads(Path("saved.json").read_text()))
    for now in (cli("fight status --json").json, saved.status().as_dict()):
        assert as_it_was(now, then) == then
    assert cli("fight redo --json").json["redone"]["command"] == "next"
    assert (
        saved.auto("round").choices["deed"][2] == "strike"
    )  # by the lich's tactic; it would stand up otherwise
    cli("fight auto --to-end")
    cli("fight end")
    assert [one["name"] for one in cli("campaign status --json").json["durations"]["mira"]] == ["cursed"]


@pytest.mark.parametrize("party", [["weak", "strong"], ["strong", "weak"]])
def test_the_order_of_a_list_does_not_say_who_is_attacked(party):
    mob, encounter = rules(MOB), {"sides": {"mob": [{"like": "strong", "name": "rat"}], "party": party}}
    assert mob.simulate(encounter, exact=True).combatants["weak"].falls == pytest.approx(0.5)
    assert mob.simulate(encounter, 1000, seed=1).combatants["weak"].falls == pytest.approx(0.5, abs=0.05)
    fallen = [mob.fight(encounter, seed=seed).auto("end").status.out for seed in range(60)]
    assert 18 < fallen.count(["weak"]) < 42


@pytest.mark.parametrize("game", GAMES)
def test_no_shipped_game_sends_every_foe_at_whoever_is_listed_first(game):
    ruleset = rulewright.load(game)
    entry = {"oa": "bushi", "staredown": "ashigaru", "solar-blades": "soldier"}.get(game, "guard")
    fights = ruleset.simulate(
        {"sides": {"a": [{"like": entry, "count": 3}], "b": [{"like": entry, "count": 2}]}}, 300, seed=1
    )
    assert fights.combatants[f"{entry}_1"].falls == pytest.approx(
        fights.combatants[f"{entry}_3"].falls, abs=0.15
    )


def test_refused_turns_are_reported(cli):
    write_rules(MOB)
    command = "simulate -r rules.yaml --side mob=strong --side party=weak weak.bow=no weak.hp=9"
    for more in ("-n 10", "--exact"):
        refused = cli(f"{command} {more} --json").json["refused_turns"]
        assert (refused["share"], refused["message"], refused["place"]["line"]) == (0.5, "No bow", 12)
        assert re.search(r"50.* of turns were refused.*No bow \(rules.yaml:12", cli(f"{command} {more}").out)


@pytest.mark.parametrize("encounter", ["staredown-bridge", "harp-toll-bridge"])
@pytest.mark.parametrize("seed", [0, 1])
def test_one_seed_gives_one_fight_however_it_is_stepped_through(encounter, seed):
    ruleset = rulewright.load(encounter.partition("-")[0])
    whole, stepped, by_rounds = (ruleset.fight(encounter, seed=seed) for _ in range(3))
    whole.start()
    whole.auto("end")
    while not stepped.play_on().status.over:
        stepped = ruleset.resume(stepped.save())
    while not by_rounds.auto("round").status.over:
        pass
    campaign = rulewright.Campaign.create(".", ruleset)
    campaign.start(encounter, seed=seed)
    while not campaign.fight.auto().status.over:
        pass
    assert whole.status() == stepped.status() == by_rounds.status() == campaign.fight.status()


def test_each_loss_is_on_the_line_of_its_cause(cli):
    write_rules(MOB)
    sides = "--side a=strong --side mob=weak weak.bow=no strong.conditions=bleeding,burning"
    told = cli(f"simulate -r rules.yaml {sides} --replay 1 --brief").out
    assert "Strong is bleeding. Strong now has hp 49.\nStrong is burning. Strong now has hp 46.\n" in told


@pytest.mark.parametrize(
    "encounter",
    [
        "staredown-bridge",
        "harp-toll-bridge",
        "bhakashal-courtyard",
        "oa-mountain-pass",
        "solar-blades-assassins",
    ],
)
def test_a_short_report_drops_no_change_and_no_new_condition(cli, encounter):
    for seed in range(4):
        command = f"simulate {encounter} --seed {seed} --replay 1"
        lines = cli(f"{command} --brief").out.splitlines()
        told = " ".join(" ".join(lines).split())
        assert max(map(len, lines)) <= 80
        for entry in cli(f"{command} --json").json["trace"]:
            news = [entry["value"]] if entry["kind"] == "apply" and not entry["minor"] else []
            news += [re.sub("^(now|no longer) ", "", state) for state in entry.get("states", ())]
            for change in entry.get("changes", ()) if entry["kind"] == "change" else ():
                if type(change["after"]) is type(change["before"]) is int:
                    field, after = change["field"].replace("_", " "), change["after"]
                    assert re.search(
                        rf"{field} {after}|{after} {field} left|\({after} left|\(now {after}", told
                    )
            assert [one for one in news if one.replace("_", " ") not in told] == []


def test_what_is_shown_during_a_question_is_as_the_story_left_it(play):
    write_rules(MOB + "events: []\n")
    text = (
        Path("rules.yaml")
        .read_text()
        .replace("fight: {", "fight: {order: order, ")
        .replace("this_round > 1", "this_round > 5")
    )
    order = "  order: {steps: [{each: who, in: everyone, do: [{roll: {die: 1d6}}, {turn: who, at: die}]}]}\n"
    Path("rules.yaml").write_text(text.replace("actions:\n", f"actions:\n{order}"))
    shown = play(
        "play -r rules.yaml --side a=strong --side b=weak weak.hp=9 weak.conditions=burning",
        "1",
        "/status",
        "/sheet weak",
    )
    assert re.search(r"Weak now has hp 6.\n.*Weak +b +6 .*hp +6", shown, re.DOTALL)


def test_quitting_keeps_the_answers_of_the_turn(play):
    play("play -r staredown --side us=swordsman --side them=ashigaru:2 --seed 2", "3", "2 15")
    assert "damage to Ashigaru 2" in play("play").split("?")[1]


def test_a_fight_is_taken_up_beside_someone_elses_campaign_file(play):
    write("campaign.yaml", "title: My notes\n")
    play("play -r staredown --side us=swordsman --side them=ashigaru --seed 2", "3")
    assert "? Swordsman" in play("play")


def test_the_log_names_an_action_that_several_did(cli):
    cli("campaign init -r oa")
    for name in ("ann", "bo"):
        cli(f"campaign add {name} like=samurai")
    cli("campaign do rest who=all days=7")
    assert "> do rest who=all days=7" in cli("campaign log").out


@pytest.mark.parametrize(
    "question",
    [
        "simulate ambush -n 200 --vary thug.skill=1,2 --tally --of veteran.hp",
        "simulate ambush -n 200 --vary thug.skill=1,2 --vary veteran.skill=8,9",
        "simulate ambush -n 200 --against bloodier --tally --of veteran.hp",
        "simulate ambush -n 200 --rank veteran.target",
        "odds -r skirmish attack attacker=veteran target=thug --sample 200",
    ],
)
def test_every_sampled_figure_has_its_margin_and_no_spare_digits(cli, question):
    told = cli(f"{question} --seed 1").out
    assert "% ±" in told
    assert re.findall(r"\d+\.\d\d%|\d%(?! ±)|\d\.\d+(?![\d%]| ±)", re.sub(r"±[\d.]+", "±", told)) == []


def test_a_sweep_that_is_too_long_names_the_limit(cli):
    assert "1 to 200 values" in cli("simulate ambush --vary thug.skill=1..99999999999", 2).err
