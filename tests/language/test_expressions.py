from random import Random

import pytest
from support import failure, rules, steps

import interpreter as rulewright


def value_of(expression):
    return steps({"let": {"x": expression}}, outputs=["x"]).resolve("act").outputs["x"]


@pytest.mark.parametrize(
    "expression",
    [
        "2 + 3 * 4 - -1",
        "(2 + 3) * 4 % 7",
        "-7 // 2",
        "-7 % 3",
        "10 - 3 - 2",
        "-(1 + 2) * 2",
        "1 < 2 < 2",
        "not 1 == 2 and 3 > 2 or 1 > 2",
        "1 if 2 > 3 else 2 if 3 >= 3 else 3",
        "3 not in [1, 2]",
        "[x * x for x in range(1, 6) if x % 2 == 1 if x > 1]",
        "[x * y for x in range(3) for y in range(x)]",
        "[[y + x for y in range(2)] for x in range(2)]",
        "sum(x for x in range(10, 0, -3))",
        "[1, 2] + [3]",
        "[4, 5, 6][-1]",
        "min(3, 1, 2) + max([4, 9]) + abs(-2) + len([])",
        "any([1 > 2, 2 > 1]) and not all([1 > 2])",
        "'a' + 'b' == 'ab'",
    ],
)
def test_spelling_and_precedence_are_pythons(expression):
    assert value_of(expression) == eval(expression)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("3 / 4", "3/4"),
        ("0.1 + 0.2 == 0.3", True),
        ("6 / 3", 2),
        ("[round(x / 2) for x in [1, 3, 5, -1, -3]]", [1, 2, 3, 0, -1]),
        ("[floor(-1 / 2), ceil(1 / 3), 3.5 // 1]", [-1, 1, 3]),
        ("[clamp(x, 1, 3) for x in [0, 2, 9]]", [1, 2, 3]),
        ("[1, 2, 1, 3] - [1, 3, 4]", [2, 1]),
        ("[1 if [] else 0, 1 if [0] else 0]", [0, 1]),
        ("null", None),
        ("1d8 + 1 + 2", "1d8+3"),
        ("(1d4 + 1) * 2", "(1d4+1)*2"),
        (
            "[highest(2d6! + 1), lowest(1d6rr1 - 1d4), highest(4d6kh3), lowest(d66), highest(4dF)]",
            [13, -2, 18, 11, 4],
        ),
        ("[d20_bonus for d20_bonus in [1]]", [1]),
        ("5 − 2 ≥ 3 and ‘a’ != ‘b’ or false", True),
    ],
)
def test_values(expression, expected):
    assert value_of(expression) == expected


def test_in_a_yaml_list_a_quoted_item_is_text_and_a_bare_one_an_expression():
    made = rules("actions: {act: {steps: [{let: {arm: ('leg'), x: ['arm', arm]}}], outputs: [x]}}")
    assert made.resolve("act").outputs["x"] == ["arm", "leg"]


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("2D6 + d20", [1, 2, 20], 23),
        ("(1 + 1)d8", [8, 3], 11),
        ("1d(len([1, 2, 3]))", [3], 3),
        ("0d6", [], 0),
        ("d%", ["00"], 100),
        ("d66", [3, 5], 35),
        ("4dF", [-1, 0, 1, "+"], 1),
        ("4d6kh3", [1, 6, 3, 4], 13),
        ("2d20kl", [7, 15], 7),
        ("4d6dl1", [1, 6, 3, 4], 13),
        ("4d6dh", [1, 6, 3, 4], 8),
        ("1d6!", [6, 6, 2], 14),
        ("1d100!>=96", [96, 95], 191),
        ("1d6!>5", [5], 5),
        ("1d6!-1", [6, 2], 7),
        ("2d6ro<=2", [2, 1, 3], 4),
        ("1d6ro<2", [2], 2),
        ("1d6rr1", [1, 1, 4], 4),
        ("2d6ro1!kh1", [1, 6, 2, 5], 8),
        ("(2)d(6)kh", [2, 5], 5),
        ("max(1d4, 1d6) * 2 - 1d8 // 2", [4, 1, 5], 6),
        ("2d6 + 3", ["=9"], 9),
    ],
)
def test_dice_take_their_faces_in_order(dice, faces, total):
    thrown = rulewright.roll(dice, rolls=faces)
    assert (thrown.total, len(thrown.rolls), thrown.warnings) == (total, len(faces), [])


@pytest.mark.parametrize(
    ("dice", "faces", "told"),
    [
        ("1d6", [7], "no face '7'"),
        ("1d6", [0], "no face '0'"),
        ("1d6 * 2", ["=3"], "can't total 3"),
        ("1d6!", ["=6"], "can't total 6"),
    ],
)
def test_what_cannot_be_rolled(dice, faces, told):
    assert told in failure(rulewright.roll, dice, rolls=faces)


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("2-8", "2d4"),
        ("3-18", "3d6"),
        ("1-6", "1d6"),
        ("2-7", "1d6+1"),
        ("1-3", "1d3"),
        ("2–4", "1d3+1"),
        ("0-5", "1d6-1"),
        ("3-9", "3d3"),
    ],
)
def test_old_school_ranges(written, dice):
    made = steps(
        {"let": {"x": "blade"}}, outputs=["x"], more=f"constants: {{blade: {{type: dice, value: {written}}}}}"
    )
    assert made.resolve("act").outputs["x"] == dice


@pytest.mark.parametrize(
    ("expression", "told"),
    [
        ("who.luck + 1", "'luck' is null"),
        ("1 // (who.hp - 1)", "divides by zero"),
        ("[1][who.hp]", "has no [1]"),
        ("max(range(0))", "empty list"),
        ("sizes[who.hp + 9]", "nothing for 10"),
        ("(-who.hp)d6", "can't be rolled"),
    ],
)
def test_mistakes_that_only_running_can_find_have_a_place(expression, told):
    made = rules(f"""
        sheet: {{hp: int, luck: {{type: int, optional: true}}}}
        tables: {{sizes: {{rows: {{1-3: 1}}}}}}
        actions:
          act:
            inputs: {{who: combatant}}
            steps: [{{let: {{x: "{expression}"}}}}]
    """)
    for ask in (made.resolve, made.odds):
        message = failure(ask, "act", {"who": {"hp": 1}})
        assert message.startswith("rules.yaml:9:")
        assert told in message


def test_a_seed_gives_the_faces_that_random_promises():
    stream = Random("7")
    assert rulewright.roll("3d20", seed=7).rolls == [int(stream.random() * 20) + 1 for _ in range(3)]
