from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from icepool import d4, d6, d8, d10, d20
from support import DUELLISTS, copy_skirmish, failure, rules, steps

import interpreter as rulewright


def chances(odds, name="total"):
    return {chance.value: chance.p for chance in odds.outputs[name]}


def of_die(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


@pytest.mark.parametrize(
    ("dice", "oracle"),
    [
        ("100d6", 100 @ d6),
        ("3d100", 3 @ icepool.d100),
        ("20d10kh5", d10.highest(20, 5)),
        ("4d6dl1", d6.highest(4, 3)),
        ("5d8dh2", d8.lowest(5, 3)),
        ("2d20kl - 1d4", d20.lowest(2) - d4),
        ("3d6kh0 + 0d4", icepool.Die([0])),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("2d66", 2 @ (d6 * 10 + d6)),
        ("3d6ro<=2", 3 @ d6.reroll([1, 2], depth=1)),
        ("4d6rr3kh2", d6.reroll([3], depth="inf").highest(4, 2)),
        ("max(1d8, 2d4) * 1d4 // 3", icepool.highest(d8, 2 @ d4) * d4 // 3),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_dice_agree_with_icepool(dice, oracle):
    odds = rulewright.dice_odds(dice)
    assert (chances(odds), odds.unresolved) == (of_die(oracle), 0)


@pytest.mark.parametrize(
    ("dice", "oracle", "sure_below"),
    [
        ("2d6!", 2 @ d6.explode(depth=12), 60),
        ("1d100!>=96", icepool.d100.explode(range(96, 101), depth=5), 450),
        ("3d4!kh2", d4.explode(depth=12).highest(3, 2), 40),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_open_ended_dice_are_exact_as_far_as_they_are_followed(dice, oracle, sure_below):
    odds = rulewright.dice_odds(dice)
    low = [
        {total: p for total, p in found.items() if total < sure_below}
        for found in (chances(odds), of_die(oracle))
    ]
    assert low[0] == low[1]
    assert 0 < odds.unresolved < 1e-12
    assert sum(chances(odds).values()) + odds.unresolved == 1


def test_an_action_through_tables_rows_and_conditions():
    copy_skirmish()
    asked = ["result", "target.hp <= 0", "len(target.conditions.blinded)"]
    odds = rulewright.load("skirmish.yaml").odds("attack", DUELLISTS, of=asked)
    assert chances(odds, "result") == dict.fromkeys(["miss", "graze", "hit", "critical"], Fraction(1, 4))
    assert chances(odds, asked[1])[True] == Fraction(1, 4) * Fraction(1, 6) * Fraction(1, 2)
    assert chances(odds, asked[2])[1] == Fraction(1, 4) * Fraction(1, 3)


def test_refusals_and_choices_are_accounted_for():
    made = steps(
        {"roll": {"a": "1d4"}},
        {"require": "a > 1"},
        {"choose": "b", "from": [1, 10]},
        {"let": {"c": "a * b"}},
        outputs=["c"],
    )
    quarters = [{"value": value, "p": "1/4"} for value in (20, 30, 40)]
    assert made.odds("act", choices={"b": [10]}).as_dict() == {
        "outputs": {"c": quarters},
        "refused": "1/4",
        "unresolved": "0",
        "exact": True,
    }


def test_a_loop_is_followed_until_almost_nothing_is_left():
    loop = {"while": "die < 6", "do": [{"roll": {"die": "1d6"}}, {"let": {"tries": "tries + 1"}}]}
    odds = steps({"let": {"die": 0, "tries": 0}}, loop, outputs=["tries"]).odds("act")
    assert all(p == Fraction(5, 6) ** (tries - 1) / 6 for tries, p in chances(odds, "tries").items())
    assert 0 < odds.unresolved == 1 - sum(chances(odds, "tries").values()) < 1e-12


def test_a_slow_loop_is_followed_too():
    loop = {"while": "die < 50", "do": [{"roll": {"die": "1d50"}}, {"let": {"tries": "tries + 1"}}]}
    odds = steps({"let": {"die": 0, "tries": 0}}, loop, outputs=["tries"]).odds("act")
    assert (chances(odds, "tries")[900], odds.unresolved < 1e-12) == (Fraction(49, 50) ** 899 / 50, True)


def test_nothing_else_is_cut_however_unlikely():
    loop = {"each": "n", "in": "range(30)", "do": [{"roll": {"hits": "hits + 1d10 // 10"}}]}
    odds = steps({"let": {"hits": 0}}, loop, outputs=["hits"]).odds("act")
    assert (chances(odds, "hits")[30], odds.unresolved) == (Fraction(1, 10**30), 0)


def test_a_path_past_the_depth_limit_is_unresolved():
    odds = steps({"roll": {"die": "1d10"}}, {"when": "die > 1", "call": "act"}).odds("act")
    assert odds.unresolved == Fraction(9, 10) ** 65


def test_any_other_error_fails_the_question():
    assert "divides by zero" in failure(
        steps({"roll": {"a": "1d20"}}, {"let": {"b": "1 // (a - 20)"}}).odds, "act"
    )


def test_chances_have_no_size_limit():
    loop = {
        "each": "n",
        "in": "range(1500)",
        "do": [{"roll": {"die": "1d1000 // 1000"}}, {"let": {"all_hit": "all_hit and die == 1"}}],
    }
    document = steps({"let": {"all_hit": True}}, loop, outputs=["all_hit"]).odds("act").as_dict()
    assert document["outputs"]["all_hit"][1] == {"value": True, "p": "1/1" + "000" * 1500}


def test_past_the_limit_a_labelled_sample_is_offered(cli):
    assert "--sample" in cli("odds --dice 1d1000000*1d1000000", 1).err
    document = cli("odds --dice 1d1000000*1d1000000//1000000000000 --sample 50 --seed 1 --json").json
    assert (document["exact"], document["samples"], document["outputs"]["total"]) == (
        False,
        50,
        [{"value": 0, "p": "1"}],
    )
    assert "Sampled, not exact" in cli("odds --dice 1d6 --sample 50").out


def test_json_is_what_the_api_gives(cli):
    assert cli("odds --dice 3d6 --json").json == rulewright.dice_odds("3d6").as_dict()


def test_the_terminal_shows_chance_at_least_and_the_mean(cli):
    told = [" ".join(line.split()) for line in cli("odds --dice 2d4").out.splitlines()]
    assert "total (mean 5.00)" in told
    assert any(line.startswith("5 25.00% 62.50% █") for line in told)


def test_two_rulesets_side_by_side_and_a_sweep(cli):
    copy_skirmish()
    line = "odds -r skirmish.yaml attack attacker=veteran target=thug --of \"result == 'critical'\""
    assert "+10.00%" in cli(f"{line} --against bloodier.yaml").out
    document = cli(f"{line} --vary attacker.skill=5..7 --against bloodier.yaml --json --html odds.html").json
    for part, least in ((document, 1), (document["against"], 3)):
        found = {
            point["value"]: Fraction(point["outputs"]["result == 'critical'"][1]["p"])
            for point in part["sweep"]
        }
        assert found == {5 + more: Fraction(least + more, 20) for more in range(3)}
    assert Path("odds.html").read_text(encoding="utf-8").count("<polyline") == 2


def test_a_trigger_that_rolls_is_followed_too():
    made = rules("""
        sheet: {hp: int}
        events: [tick]
        conditions: {burning: {stacking: stack, triggers: {tick: [{roll: {harm: 1d6}}, {set: {self.hp: self.hp - harm}}]}}}
        actions: {act: {inputs: {who: combatant}, steps: [{apply: burning, to: who}, {apply: burning, to: who}, {emit: tick, to: who}]}}
    """)
    assert chances(made.odds("act", {"who": {"hp": 0}}, of=["-who.hp"]), "-who.hp") == of_die(2 @ d6)


@pytest.mark.parametrize(
    ("dice", "oracle"),
    [
        ("5d10cs>=8", 5 @ (d10 >= 8)),
        ("4d6kh3cs>4", d6.pool(4).highest(3).keep_outcomes([5, 6]).size()),
        ("8d6min2", 8 @ d6.clip(2, None)),
        ("4d6ma5kl2", d6.clip(None, 5).lowest(4, 2)),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_counted_and_limited_dice_agree_with_icepool(dice, oracle):
    assert chances(rulewright.dice_odds(dice)) == {int(total): p for total, p in of_die(oracle).items()}


@pytest.mark.parametrize(
    ("dice", "pool"),
    [
        ("3d4", d4.pool(3)),
        ("2d6 + 1d8", icepool.Pool([d6, d6, d8])),
        ("4d6kh2", d6.pool(4).highest(2)),
        ("4d4kl3", d4.pool(4).lowest(3)),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_faces_agree_with_icepool(dice, pool):
    odds = steps({"roll": {"dice": f"faces({dice})"}}, outputs=["dice"]).odds("act")
    assert {tuple(chance.value[::-1]): chance.p for chance in odds.outputs["dice"]} == of_die(pool.expand())


@pytest.mark.parametrize(
    "width",
    [
        "max([count(dice, face) for face in dice])",
        "max([count(dice, face) for face in unique(dice)])",
        "max([count(dice, face) for face in range(1, 11)])",
    ],
)
def test_the_widest_set_in_ten_dice(width):
    odds = steps({"roll": {"dice": "faces(10d10)"}}, {"let": {"width": width}}, outputs=["width"]).odds("act")
    assert chances(odds, "width") == of_die(d10.pool(10).largest_count())


@pytest.mark.parametrize(
    ("asked", "oracle"),
    [
        ("len(unique(dice))", lambda dice: len(set(dice))),
        ("max([count(dice, face) for face in range(1, 4)])", lambda dice: max(map(dice.count, (1, 2, 3)))),
        (
            "max([count(dice, face) * face for face in dice])",
            lambda dice: max(dice.count(face) * face for face in dice),
        ),
        ("[count(dice, face) for face in dice][0]", lambda dice: dice.count(max(dice))),
        (
            "len([face for face in dice if count(dice, face) > 1])",
            lambda dice: sum(dice.count(face) > 1 for face in dice),
        ),
        (
            "sum([face for face in dice if count(dice, face) > 1])",
            lambda dice: sum(face for face in dice if dice.count(face) > 1),
        ),
        ("count(dice, 4) + len(dice)", lambda dice: dice.count(4) + 4),
    ],
)
def test_which_faces_match_is_forgotten_only_where_it_does_not_matter(asked, oracle):
    odds = steps({"roll": {"dice": "faces(4d4)"}}, {"let": {"x": asked}}, outputs=["x"]).odds("act")
    assert chances(odds, "x") == of_die(d4.pool(4).expand().map(oracle, star=False))


def test_dice_in_a_like_table_with_no_inputs_are_followed():
    made = rules("""
        scene: {score: {type: int, default: 0}}
        tables:
          plain: {inputs: {bonus: int}, columns: {size: int}, rows: {1: [0]}}
          wild: {columns: {size: int}, rows: {1: {size: 0, steps: [{roll: {die: 1d2}}, {set: {scene.score: die}}]}}}
        actions:
          act:
            inputs: {table: {table_like: plain}}
            steps: [{run: "table[1]", with: {bonus: 1}}]
    """)
    found = made.odds("act", {"table": "wild"}, of=["scene.score"]).outputs["scene.score"]
    assert {one.value: one.p for one in found} == {1: Fraction(1, 2), 2: Fraction(1, 2)}
