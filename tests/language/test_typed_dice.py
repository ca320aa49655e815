"""Dice as people type them, for `roll` and `odds --dice`."""

from fractions import Fraction

import pytest
from support import failure, steps

import interpreter as rulewright


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("3d6/2", [1, 2, 4], "7/2"),
        ("floor(3d6/2)", [1, 2, 4], 3),
        ("2d20/4", [7, 9], 4),
        ("(1d4)d6", [2, 6, 5], 11),
        ("1d(1d4+2)", [4, 6], 6),
        ("-1d8+4", [7], -3),
        ("3d6 x 10", [1, 2, 4], 70),
        ("3d6<=12", [6, 5, 2], False),
        ("1d20+5>=15", [10], True),
        ("1d6!=3", [3], False),
        ("2d6[fire]+3", [1, 2], 6),
        ("1d20+5 # to hit", [3], 8),
        ("/r 1d20", [3], 3),
        ("[[1d6]]", [3], 3),
        ("1d20+1d4+5 adv", [3, 17, 1], 23),
        ("d20 dis", [3, 17], 3),
        *((same, [1, 6, 3, 4], 13) for same in ("4d6k3", "4d6d1", "4d6pl1")),
        *((same, [6, 6, 2], 14) for same in ("1d6!!", "1d6e6")),
        ("{1d8!,1d6!}kh1", [7, 6, 2], 8),
        ("(1d4, 2+2, 1d6)kl2", [1, 6], 5),
        ("d00", [100], 100),
        ("2W6", [1, 2], 3),
        ("2#4d6kh3", [1, 6, 3, 4, 2, 2, 2, 2], [13, 6]),
        ("d%", ["00+2"], 2),
        ("d%", ["60+0"], 60),
        ("d%", ["00+0"], 100),
    ],
)
def test_what_has_one_meaning_is_rolled(dice, faces, total):
    thrown = rulewright.roll(dice, rolls=faces)
    assert (thrown.total, thrown.dice, thrown.warnings) == (total, dice, [])


@pytest.mark.parametrize(
    ("dice", "value", "chance"),
    [
        ("1d20+5>=15", True, "11/20"),
        ("1d20 adv", 20, "39/400"),
        ("1d4/2", "3/2", "1/4"),
        ("(1d2)d2", 2, "3/8"),
    ],
)
def test_it_has_exact_odds(cli, dice, value, chance):
    assert {"value": value, "p": chance} in cli(f"odds --dice '{dice}' --json").json["outputs"]["total"]
    assert sum(one.p for one in rulewright.dice_odds(dice).outputs["total"]) == Fraction(1)


def test_the_command_takes_a_minus_sign_and_shows_each_time_on_a_line(cli):
    assert cli("roll -2d6kh1+4 --rolls 6,1").out == "-2d6kh1+4 [6, 1] = -2\n"
    assert cli("roll '2#1d6>3' --rolls 6,1").out == "2#1d6>3 [6] = yes\n2#1d6>3 [1] = no\n"
    assert "write 5d10cs>7" in cli("roll '5d10>7'").err


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ("1d6r1", "'ro1' to reroll once, or 'rr1'"),
        ("1d6x", "'!' to explode the dice, or '*2'"),
        ("{4d6}kh3", "Tools disagree"),
        ("2d6 adv", "needs one d20"),
        ("1d20 to hit", "after a '#'"),
        ("fireball", "is not dice"),
        ("(1d4/2)d6", "a whole number"),
        ("1d6/0", "divides by zero"),
        ("(1d2-9)d6", "can't be rolled"),
        ("1d6 +", "ends too soon"),
        ("999#1d6", "1 to 100 times"),
        ("", "missing"),
    ],
)
def test_a_mistake_is_told_in_terms_of_dice(cli, dice, told):
    for error in (failure(rulewright.roll, dice), cli(f"odds --dice '{dice}'", None).err):
        assert told in error
        assert not any(word in error for word in ("step", "YAML", "'let'", "Guard", "roll_"))


def test_a_ruleset_keeps_its_one_spelling():
    assert "Say which dice to keep" in failure(steps, {"roll": {"total": "4d6k3"}})
    assert "can't be compared" in failure(steps, {"roll": {"total": "1d6!=3"}})


def test_a_long_run_of_marks_is_refused_and_not_tried_in_every_way():
    assert failure(rulewright.roll, "d4!" + "r" * 200 + "q")
