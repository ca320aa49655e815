"""`play`, with answers from a pipe and on a real terminal."""

import io
import os
import re
import shutil
import sys
from pathlib import Path
from statistics import median

import pytest
from support import FIXTURES, GAMES, ROOT, write, write_rules

import interpreter as rulewright
from interpreter.display.brief import brief
from interpreter.display.lines import plain_text

FOUR_AGAINST_SIX = {
    "bhakashal": ("roluk,wayar,cutpurse,spearman", "guard"),
    "harp": ("athan,mage,knight,monk", "kobold"),
    "oa": ("kensai,samurai,bushi,monk", "bandit"),
    "solar-blades": ("kaylia,marauder,scout,monk", "scavenger"),
    "staredown": ("swordsman,bujin,wanderer,hothead", "ashigaru"),
}
BRAWL = """
    sheet: {max_hp: int, hp: {type: int, default_from: self.max_hp}}
    health: {field: hp, most: max_hp}
    roster: {ann: {max_hp: 20}, rat: {max_hp: 9}}
    actions:
      strike:
        inputs: {attacker: combatant, target: combatant}
        outputs: [damage]
        steps:
          - say: "{attacker} strikes {target}"
          - {roll: {damage: 2d4}, ask: damage}
          - change: {target.hp: -damage}
      turn:
        inputs: {actor: combatant}
        steps:
          - choose: deed
            options:
              strike:
                steps:
                  - {choose: target, from: foes(actor), ask: whom}
                  - {call: strike, with: {attacker: actor, target: target}}
              stand_still: {steps: [{say: "{actor} stands still"}]}
              stand_back: {steps: [{say: "{actor} stands back"}]}
    fight: {turn: turn, out: self.hp <= 0}
"""
START = "play -r rules.yaml --side party=ann --side rats=rat:3 --seed 1"


def sides(game):
    party, extra = FOUR_AGAINST_SIX[game]
    return f"-r {game} --side party={party} --side foes={extra}:6"


@pytest.fixture
def play(cli, monkeypatch):
    def with_lines(command, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli(command)

    write_rules(BRAWL)
    return with_lines


def hp(name):
    return rulewright.Campaign().fight.status().combatants[name]["hp"]


def test_one_line_may_hold_a_whole_turn(play):
    told = play(START, "str 2 3 4").out
    assert "Ann strikes Rat 2. Rat 2 loses 7 hp (2 left).\n" in told
    assert re.findall(r"^\? (.*?) \(", told, re.MULTILINE) == ["Ann, deed"] * 2  # and the next round's
    assert hp("rat_2") == 2


def test_a_number_is_the_one_in_a_name_and_not_a_place_in_the_list(play):
    play(START, "/set rat_1 hp=0", "1 2 =8")
    assert (hp("rat_2"), hp("rat_3")) == (1, 9)


@pytest.mark.parametrize(
    ("wrong", "cure"),
    [
        (["stand"], "could be stand still or stand back"),
        (["jump"], "Choose from: strike, stand still, stand back"),
        (["", "7"], "Choose from: rat 1, 2, 3"),
        (["", "", "3"], "2d4 needs 2 faces. For a total, type =3"),
        (["", "", "5 1"], "A d4 has no face '5'"),
        (["", "", "=9"], "It can make 2-8"),
        (["/shet ann"], "Did you mean 'sheet'?"),
        (["/set"], "Write /set WHO"),
        (["/set ann --rounds x"], "--rounds"),
        (["/do strike rat_9"], "Nobody here is called 'rat_9'"),
        (["/undo"], "nothing to undo"),
    ],
)
def test_a_wrong_answer_says_what_would_do_and_changes_nothing(play, wrong, cure):
    assert cure in play(START, *wrong).out
    assert [hp(f"rat_{number}") for number in (1, 2, 3)] == [9, 9, 9]


def test_undo_goes_back_over_the_extras_turns_to_the_last_answer(play):
    play(START, "str 1 1 1")
    hurt = hp("ann")
    play("play", "/undo", "4 4")
    assert (hp("rat_1"), hp("ann")) == (1, hurt)
    play("play", "/undo", "/undo", "/redo", "/redo")
    assert (hp("rat_1"), hp("ann")) == (1, hurt)


def test_answers_outlast_a_ruling_in_the_middle_of_a_turn(play):
    play(START, "str 3", "/set rat_3 hp-=2 --note soaked", "1 2")
    assert hp("rat_3") == 9 - 2 - 3
    assert "soaked" in play("play", "/status").out


def test_a_turn_taken_with_do_is_not_played_twice(play):
    told = play(START, "/do str rat_2", "2 2", "").out
    assert "? Referee, Ann has acted. End the turn" in told
    assert [hp(f"rat_{number}") for number in (1, 2, 3)] == [9, 5, 9]


def test_the_referee_takes_an_extra_and_leaves_a_player(play):
    assert "? Rat 1, deed" in play(START, "/take rat_1", "/leave ann", "stand s").out
    assert rulewright.Campaign().fight.status().players == ["rat_1"]


def test_what_only_looks(play):
    told = play(
        START, "str 1 1 2", "/why", "/sheet ann", "/rule strike", "/odds strike rat_1", "/roll 1d1", "/help"
    ).out
    for expected in (
        "Rat 3 strikes Ann\n  damage  2d4",
        "their own",
        "Roll 2d4",
        "25.00%",
        "1d1 [1] = 1",
        "/quit",
    ):
        assert expected in told


def test_a_change_from_another_terminal_is_seen(cli, play, monkeypatch):
    class Meanwhile(io.StringIO):
        def readline(self):
            if not self.tell():
                rulewright.Campaign().fight.set("rat_1", {"hp": 0})
            return super().readline()

    monkeypatch.setattr(sys, "stdin", Meanwhile("str 1 4 4\nstr\n\n1 1\n"))
    told = cli(START).out
    assert "changed from somewhere else" in told and "whom (rat 2, 3)" in told
    assert (hp("rat_1"), hp("rat_2")) == (0, 7)


def test_a_rounds_last_turn_is_kept_while_initiative_is_asked(cli, play):
    told = play(f"play {sides('staredown')} --seed 4", *[""] * 30).out
    for file in ("campaign.yaml", "campaign.sqlite"):
        os.remove(file)
    play(f"play {sides('staredown')} --seed 4", *[""] * told.partition("== Round 2 ==")[0].count("\n? "))
    assert "Round 1 has ended" in cli("fight status").out
    cli("fight next")
    assert cli("fight status --json").json["round"] == 2


def test_the_end_writes_the_characters_back(cli, play):
    cli("campaign init . -r rules.yaml")
    cli("campaign add bea like=ann")
    assert "Written back: bea" in play("play --side party=bea --side rats=rat", "str =7", "str =2", "").out
    assert 12 <= cli("campaign status --json").json["characters"]["bea"]["hp"] <= 18


@pytest.mark.parametrize("game", GAMES)
def test_enter_at_every_question_is_the_fight_unattended(cli, play, game):
    Path("played").mkdir()
    os.chdir("played")
    play(f"play {sides(game)} --seed 3", *[""] * 2000)
    cli("fight undo")  # the last Enter closed it
    played = cli("fight status --json").json
    os.chdir("..")
    cli(f"fight start {sides(game)} --players party --seed 3")
    unattended = cli("fight auto --to-end --json").json
    assert played["over"]
    assert [played[key] for key in ("round", "winner", "combatants")] == [
        unattended[key] for key in ("round", "winner", "combatants")
    ]


def typed_for(question, turn):
    """Each face of the dice, or Enter for the usual deed. A foe's number is counted as one more key."""
    if question.dice:
        sides = int(re.search(r"d(\d+)", question.dice)[1])
        return " ".join(str(1 + (turn * 7 + face) % min(sides, 95)) for face in range(question.faces))
    return ""


def counted_rounds(game):
    """The keystrokes of each player's turn, and the rows of 80 columns that each round prints."""
    party, extra = FOUR_AGAINST_SIX[game]
    encounter = {"sides": {"party": party.split(","), "foes": [{"like": extra, "count": 6}]}}
    turns, rounds = [], {}
    for seed in range(4):
        fight = rulewright.load(game).fight(encounter, seed=seed)
        fight.spread_blows()
        while not (before := fight.status()).over and before.round < 4:
            reply, keys = fight.play_on(ask=[rulewright.PLAYERS]), 0
            while isinstance(reply, rulewright.Question):
                assert reply.who in party.split(",") and reply.text != "die"
                text = typed_for(reply, len(turns) + seed + keys)
                keys += len(text) + 1 + (extra in str(reply.default))
                reply = reply.answer(text)
            if before.turn and before.turn[0] in party.split(","):
                turns.append(keys)
            key = seed, fight.status().round
            rounds[key] = rounds.get(key, 0) + sum(
                1 + (len(plain_text(line)) - 1) // 80 for line in brief(reply.trace)
            )
    return turns, list(rounds.values())


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_is_a_few_keystrokes_and_a_round_a_few_lines_each(game):
    turns, rounds = counted_rounds(game)
    assert median(turns) <= 12 and sum(keys > 15 for keys in turns) < len(turns) / 10
    assert max(rounds) <= 3 * 10


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_that_the_first_release_stored_is_taken_up(play, game):
    shutil.copytree(FIXTURES / "release-1" / game, "old")
    os.chdir("old")
    assert "The fight is closed" in play("play", *[""] * 600).out


@pytest.mark.parametrize("name", ["d20", "dice-pool", "card-initiative", "matching-sets", "skirmish"])
def test_a_ruleset_that_was_not_written_for_it_is_playable(play, name):
    rules = ROOT / "examples" / f"{name}.yaml"
    first, *_, last = rulewright.load(rules).program.roster
    told = play(f"play -r {rules} --side us={first} --side them={last}:2 --seed 1", *[""] * 400).out
    assert "The fight is closed" in told and f"? {first.replace('_', ' ').capitalize()}" in told


def test_rulings_and_named_rows_are_typed_after_the_roll(play):
    write(
        "house.yaml",
        "format: 1\nname: house\nextends: oa\ntables: {attack_modifiers: {rows: {higher_ground: 1}}}",
    )
    start = "play -r house.yaml --side party=kensai --side foes=bandit:2 --seed 1"
    told = play(start, "/do attack attacker=kensai target=bandit_1", "3 +hig -2", "/why").out
    assert re.search(r"3 die \+ 1 higher ground - 2 ruling", told)


def test_a_question_mark_says_what_each_option_does(play):
    told = play("play -r harp --side party=athan --side foes=ogre", "?").out
    assert "  defend: Parry with the whole OB.\n" in told


@pytest.mark.parametrize("typed", ["r2", "ra 2", "rat 2"])
def test_any_start_that_fits_one_option_picks_it(play, typed):
    play(START, "str", typed, "1 1")
    assert hp("rat_2") == 7


def test_a_full_stop_repeats_the_declarations_and_one_line_has_every_initiative(play):
    start = "play -r harp --side party=athan,knight --side foes=ogre ogre.max_hits=9000 --seed 1"
    play(start, "a 20 d", "10 9", "/set all --skip 1", ".", "9 2")
    status = rulewright.Campaign().fight.status()
    assert status.round == 2
    assert [one["reads"] for one in status.durations["athan"] if one["name"] == "parrying"] == ["parrying 20"]
    assert status.combatants["knight"]["plan"] == "defend"


@pytest.mark.parametrize("game", ["oa", "harp"])
def test_four_players_first_blow_comes_within_five_lines(play, game):
    rolls = {"oa": ["6", ".", "6"], "harp": [".", "10 10 10 10"]}[game]
    told = play(f"play {sides(game)} --seed 2", *rolls, "b1 keep 1" if game == "oa" else "k1 50").out
    assert re.search(r"^(Kensai|Samurai|Bushi|Monk|Athan|Mage|Knight) attacks", told, re.MULTILINE)


def test_other_offers_any_action_and_counts_as_the_turn(play):
    told = play(START, "other", "strike", "rat 3", "2 2").out
    assert hp("rat_3") == 5 and "has acted" not in told
    assert rulewright.Campaign().fight.status().round == 2


def test_going_back_from_other_keeps_the_turn(play):
    play(START, "other", "back", "str 1 1 1")
    assert hp("rat_1") == 7


def test_quitting_keeps_what_was_typed_in_the_turn(play):
    play(START, "str 3", "/quit")
    assert "whom" not in play("play", "4 4").out.partition("Ann strikes Rat 3.")[0]
    assert hp("rat_3") == 1


def test_a_fight_taken_up_again_retells_its_last_round(play):
    play(f"{START} ann.max_hp=99", "str 1 1 1", "str 2 1 2")
    told = play("play", "/why 4").out
    assert "Ann strikes Rat 2. Rat 2 loses 3 hp (6 left)." in told and "Ann strikes Rat 1" not in told
    assert "damage  2d4 [1, 2]" in told
