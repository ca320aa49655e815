"""Each limit, just under and just over; the ways a stranger might try to get past them; and honest large input."""

import json
import os
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from support import copy_skirmish, failure, rules, steps, write, write_rules

import interpreter as rulewright
from interpreter import limits
from interpreter.documents.reader import parse_document

FIGHT = """
    sheet: {hp: {type: int, default: 1}}
    roster: {one: {}}
    actions: {act: {inputs: {actor: combatant}, steps: %s}}
    fight: {turn: act, out: self.hp <= 0}
"""


def file_of(size):
    head = "format: 1\nname: large\n#"
    Path("large.yaml").write_text(head + "x" * (size - len(head)))
    return rulewright.load("large.yaml")


def aliased(nodes):
    """The outer list, a list of 999 that stands 999 times, and single values for the rest."""
    return parse_document(f"[&a [{'1,' * 999}], {'*a,' * 998} {'1,' * (nodes - 999_001)}]", "nodes.yaml")


def calls(depth):
    return rules(
        "actions: {act: {inputs: {n: int}, steps: [{when: n > 0, call: act, with: {n: n - 1}}]}}"
    ).resolve("act", {"n": depth})


def counted_steps(count):
    """Two steps, and a loop of one."""
    return steps({"let": {"n": 0}}, {"while": f"n < {count - 2}", "do": [{"let": {"n": "n + 1"}}]}).resolve(
        "act"
    )


def text_of(length):
    return steps(
        {"let": {"x": "half + half + rest"}},
        more=f"constants: {{half: {'x' * 49_999}, rest: {'y' * (length - 99_998)}}}",
    ).resolve("act")


def crowd(size):
    write("crowd.yaml", f"format: 1\nsides: {{all: [{{like: one, count: {size}}}]}}")
    return rules(FIGHT % "[]").simulate("crowd.yaml", 1)


def queued(turns):
    more = "sheet: {hp: {type: int, default: 1}}"
    act = {
        "inputs": {"who": "combatant"},
        "steps": [{"each": "n", "in": f"range({turns})", "do": [{"turn": "who"}]}],
    }
    return rules(f"{more}\nactions: {{act: {json.dumps(act)}}}").resolve("act", {"who": {}})


def bases(depth):
    write_rules("", "base0")
    for number in range(1, depth + 1):
        write_rules(f"extends: base{number - 1}.yaml", f"base{number}")
    return rulewright.load(f"base{depth}.yaml")


@pytest.mark.parametrize(
    ("work", "limit", "named"),
    [
        (file_of, 16 * 1024 * 1024, "16 MB"),
        (aliased, 1_000_000, "1,000,000"),
        (lambda depth: parse_document("[" * depth + "]" * depth, "deep.yaml"), 64, "64 levels"),
        (lambda depth: steps({"let": {"x": "not " * depth + "true"}}), 64, "64 levels"),
        (lambda length: rulewright.roll("1" + " " * (length - 3) + "+1"), 2_000, "2,000 characters"),
        (lambda size: rulewright.roll(f"{size - 1} + 1"), 10**30, "10^30"),
        (
            lambda size: steps({"let": {"x": f"1 / {10**15} / ({size} / {10**15})"}}).resolve("act"),
            10**30,
            "10^30",
        ),
        (lambda count: rulewright.roll(f"{count - 1}d6 + 1d4"), 10_000, "10,000 dice"),
        (lambda count: rulewright.roll("1d6!", rolls=[6] * (count - 1) + [1]), 10_000, "10,000 dice"),
        (lambda sides: rulewright.roll(f"1d{sides}"), 1_000_000, "1,000,000 sides"),
        (counted_steps, 200_000, "200,000 steps"),
        (calls, 64, "64 for the depth of calls"),
        (text_of, 100_000, "100,000 characters"),
        (crowd, 1_000, "1,000 combatants"),
        (queued, 5_000, "5,000 turns"),
        (bases, 64, "64 levels"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_just_under_and_just_over(work, limit, named):
    assert work(limit) is not None
    assert f"limit of {named}" in failure(work, limit + 1)


def test_steps_in_one_fight():
    def fight(rounds):
        """Each turn is worth a little over 99,000 steps, and the second fighter falls in the last round."""
        busy = [
            {"let": {"x": "len([0 for n in range(66000)])"}},
            {"when": f"this_round == {rounds} and actor == everyone[1]", "set": {"actor.hp": 0}},
        ]
        return rules(FIGHT % json.dumps(busy)).simulate("pair.yaml", 1)

    write("pair.yaml", "format: 1\nsides: {a: [one], b: [one]}")
    assert fight(25).rounds.mean == 25
    assert "limit of 5,000,000 steps" in failure(fight, 26)


def test_states_held_for_exact_odds(monkeypatch):
    """Scaled down a hundred times, to be quick."""

    def odds(sides):
        return steps({"roll": {"a": f"1d{sides}", "b": "1d100"}}, outputs=["a", "b"]).odds("act")

    assert limits.STATES == 1_000_000
    monkeypatch.setattr(limits, "STATES", 10_000)
    assert len(odds(100).outputs["a"]) == 100
    assert "limit of 10,000 states" in failure(odds, 101)


def test_a_fight_that_nobody_wins_is_a_draw_after_1000_rounds():
    result = rules(FIGHT % "[]").simulate(write("pair.yaml", "format: 1\nsides: {a: [one], b: [one]}"), 1)
    assert (result.draws, result.rounds.mean) == (1, 1000)


@pytest.mark.parametrize(
    ("start", "again"),
    [
        (1, "x"),
        (1, "x + x"),
        ("1 / 3", "x * x"),
        ("[1]", "x + x"),
        ("('ab')", "x + x"),
        ("1d6", "x + x"),
        ("1d6", "max(1, x) * 1"),
        ("1d6", "1 + x * 2"),
        ("[[1]]", "[x[0] + x[0] for y in x + x]"),
        (0, "sum([sum([sum(range(999)) for a in range(999)]) for b in range(999)])"),
    ],
)
def test_what_loops_or_doubles_for_ever_is_stopped(start, again):
    made = steps({"let": {"x": start}}, {"while": True, "do": [{"let": {"x": again}}]})
    assert "passes the limit of" in failure(made.resolve, "act")


def test_an_endless_loop_is_stopped_in_odds_too():
    assert "200,000 steps" in failure(
        steps({"while": True, "do": [{"let": {"x": "len(range(500))"}}]}).odds, "act"
    )


def test_formulas_that_double_are_worked_out_once_or_else_stopped():
    def top(first):
        fields = {"f0": {"type": "int", "formula": first}} | {
            f"f{n + 1}": {"type": "int", "formula": f"self.f{n} + self.f{n}"} for n in range(60)
        }
        act = {"inputs": {"who": "combatant"}, "steps": [{"let": {"x": "who.f60"}}], "outputs": ["x"]}
        return rules(f"sheet: {json.dumps(fields)}\nactions: {{act: {json.dumps(act)}}}").resolve(
            "act", {"who": {}}
        )

    assert top("1").outputs == {"x": 2**60}
    assert "200,000 steps" in failure(top, "this_round")


def test_functions_that_double_are_stopped():
    functions = {"f0": {"is": 1}} | {f"f{n + 1}": {"is": f"f{n}() + f{n}()"} for n in range(60)}
    made = steps({"let": {"x": "f60()"}}, outputs=["x"], more=f"functions: {json.dumps(functions)}")
    assert all("200,000 steps" in failure(ask, "act") for ask in (made.resolve, made.odds))


def test_terms_in_all_expressions(monkeypatch):
    """Scaled down a hundred times, to be quick."""

    def sums(count):
        return steps(*[{"let": {"x": "+".join("1" * 100)}}] * count, outputs=["x"]).resolve("act")

    assert limits.TERMS == 200_000
    monkeypatch.setattr(limits, "TERMS", 2_000)
    assert sums(20).outputs == {"x": 100}
    assert "limit of 2,000 terms" in failure(sums, 21)


@pytest.mark.parametrize("bulky", ["range(20000) + [a]", "long + ('y' if a > 1 else 'z')"])
def test_states_count_by_their_size(bulky):
    made = steps(
        {"roll": {"a": "1d5000"}},
        {"let": {"held": bulky}},
        {"roll": {"b": "1d2"}},
        {"let": {"x": "len(held) + a + b"}},
        outputs=["x"],
        more=f"constants: {{long: {'x' * 90_000}}}",
    )
    assert "limit of 1,000,000 states held" in failure(made.odds, "act")


def test_what_is_asked_of_each_outcome_counts_toward_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "ODDS_WORK", 100_000)
    made = steps({"roll": {"y": "1d10000"}}, outputs=["y"])
    assert "states followed" in failure(made.odds, "act", of=["sum([i for i in range(50000)]) > y"])


def test_a_turn_costs_more_in_a_crowd(monkeypatch):
    """Each of the 1,000 turns of a round counts as 44 steps on average, so the second round passes this limit."""
    monkeypatch.setattr(limits, "FIGHT_STEPS", 60_000)
    monkeypatch.setattr(limits, "ROUNDS", 2)
    sides = {side: [{"like": "one", "count": 500}] for side in "ab"}
    assert "steps in one fight" in failure(rules(FIGHT % "[]").simulate, {"sides": sides}, 1)


def test_steps_and_expressions_nested_deeper_than_python_allows():
    inner = [{"roll": {"n": "n + 1d1"}}]
    for depth in range(28):
        inner = [{"when": "n >= 0", "each": f"i{depth}", "in": "range(1)", "do": inner}]
    deep = "max(0, " * 30 + "n" + " + 1)" * 30
    made = steps({"let": {"n": 0}}, *inner, {"let": {"x": deep}}, outputs=["x"])
    assert made.resolve("act").outputs == {"x": 31}
    assert [made.odds("act", samples=samples).outputs["x"][0].value for samples in (None, 1)] == [31, 31]


def test_a_trigger_that_sets_itself_off_is_stopped():
    made = rules("""
        events: [echo]
        conditions: {loud: {while: true, triggers: {echo: [{emit: echo, to: self}]}}}
        actions: {act: {inputs: {who: combatant}, steps: [{emit: echo, to: who}]}}
    """)
    assert "depth of calls" in failure(made.resolve, "act", {"who": {}})


@pytest.mark.parametrize("turns", [1, 2])
def test_a_turn_that_queues_itself_is_stopped(turns, monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_STEPS", 500_000)
    made = rules(FIGHT % json.dumps([{"turn": "actor"}] * turns))
    assert "queues itself" in failure(
        made.simulate, write("pair.yaml", "format: 1\nsides: {a: [one], b: [one]}"), 1
    )


def test_an_alias_bomb_and_deep_nesting_are_stopped():
    bomb = "\n".join(f"  a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(12))
    assert "aliases expanded" in failure(rules, f"constants:\n  a0: &a0 [x]\n{bomb}")
    long_sum = f"&sum {{let: {{x: {'+'.join('1' * 900)}}}}}"
    assert "aliases expanded" in failure(
        rules, f"actions: {{act: {{steps: [{long_sum}{', *sum' * 2_000}]}}}}"
    )
    assert "levels of nesting" in failure(rules, "about: " + "[" * 100_000)


@pytest.mark.skipif(os.name == "nt", reason="makes links")
@pytest.mark.parametrize(
    "text",
    [
        "include: [link.yaml]",
        "include: ['*.yaml']",
        "tables: {t: {file: link.csv}}",
        "tables: {t: {file: ../own.csv}}",
    ],
)
def test_nothing_outside_the_folder_is_read(text):
    Path("game").mkdir()
    Path("game/link.yaml").symlink_to(write("own.yaml", "constants: {private: 1}"))
    Path("game/link.csv").symlink_to(write("own.csv", "1,private"))
    told = failure(rules, text, "game/rules")
    assert "outside the ruleset's folder" in told
    assert "private" not in told


@pytest.mark.parametrize(
    "expression", ["who.__class__", "who.world", "__import__('os')", "len.__self__", "'{0.x}'.format"]
)
def test_no_python_object_can_be_reached(expression):
    assert "rules.yaml:3" in failure(
        rules, f'actions: {{act: {{inputs: {{who: combatant}}, steps: [{{let: {{x: "{expression}"}}}}]}}}}'
    )


def test_oversized_spreadsheets_are_refused(cli):
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 40_000_000)
    book = openpyxl.Workbook()
    for line in range(1, 100):
        book.active.cell(line, 16_000, "far")
    book.save("wide.xlsx")
    write("long.csv", "1,x\n" * 600_000)
    for file in ("bomb.xlsx", "wide.xlsx", "long.csv"):
        assert "passes the limit" in cli(f"table import {file}", 1).err


def test_honest_large_input_runs():
    rows = "".join(f"      {n}: {n * 2}\n" for n in range(20_000))
    made = steps(
        {"let": {"x": "long[19999] + wide[999999999999]", "y": "+".join(["1"] * 600)}},
        outputs=["x", "y"],
        more=f"tables:\n  wide: {{rows: {{1-1000000000000: 1}}}}\n  long:\n    rows:\n{rows}",
    )
    assert made.resolve("act").outputs == {"x": 39_999, "y": 600}
    assert rulewright.roll("+".join(["d1"] * 600)).total == 600


@pytest.mark.parametrize(("sign", "total"), [("+", 900), ("*", 1), ("-", -898)])
def test_a_long_expression_of_names_runs_at_the_bottom_of_the_calls(sign, total):
    made = rules(f"""
        actions:
          act:
            inputs: {{depth: int}}
            outputs: {{x: int}}
            steps:
              - let: {{n: 1}}
              - if: depth > 0
                then: [{{call: act, with: {{depth: depth - 1}}, as: inner}}, {{let: {{x: inner.x}}}}]
                else: [{{let: {{x: {sign.join("n" * 900)}}}}}]
    """)
    assert made.resolve("act", {"depth": 64}).outputs == {"x": total}
    assert made.odds("act", {"depth": 64}).as_dict()["outputs"]["x"] == [{"value": total, "p": "1"}]


def test_text_and_names_from_a_ruleset_never_become_python():
    text = "{0}'); import os; ('"
    made = steps(
        {"let": {"f": 1, "at": 2, "__import__": 3, "x": "f + at + __import__", "y": "odd"}},
        outputs=["x", "y"],
        more=f'constants: {{odd: "{text}"}}',
    )
    assert made.resolve("act").outputs == {"x": 6, "y": text}
    source = re.sub("#.*", "", made.compiler.listing("act") + made.explaining_compiler.listing("act"))
    assert "import" not in source


def test_a_long_loop_plays_unattended_and_a_mistake_in_it_has_its_line():
    def fight(divisor):
        lines = [f"        - {{when: n == {n % 3}, set: {{actor.hp: actor.hp + {n}}}}}" for n in range(100)]
        text = "\n".join(
            [
                "sheet: {hp: {type: int, default: 1}}\nroster: {one: {}}\nfight: {turn: act, out: self.hp > 1}",
                "actions:\n  act:\n    inputs: {actor: combatant}\n    steps:\n      - each: n\n        in: range(3)\n        do:",
                *lines,
                f"        - let: {{x: 1 // ({divisor})}}",
            ]
        )
        return rules(text).simulate(write("pair.yaml", "format: 1\nsides: {a: [one], b: [one]}"), 1)

    assert [ending.means["hp"] for ending in fight("1").combatants.values()] == [1 + sum(range(100)), 1]
    assert "- let: {x: 1 // (n - 2)}" in failure(fight, "n - 2")


def test_200_combatants_fight_to_the_end():
    copy_skirmish()
    write("war.yaml", "format: 1\nsides: {a: [{like: veteran, count: 100}], b: [{like: thug, count: 100}]}")
    assert rulewright.load("skirmish.yaml").simulate("war.yaml", 1, seed=1).wins["a"] == 1
