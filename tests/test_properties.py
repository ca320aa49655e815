"""Seeded and quick."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import fuzzing
import pytest
from support import rules

from interpreter import InputError, Refusal, RulesError
from interpreter.read.documents import parse_document
from interpreter.world.dice import TypedDice

WORLD = {
    "sheet": {
        "hp": {"type": "int", "default": 5},
        "skill": {"type": "int", "default": 1},
        "pal": {"type": "combatant", "optional": True},
    },
    "events": ["tick"],
    "tables": {
        "bands": {"outside": "clamp", "rows": {"1": 0, "2-3": 2, "4": 5}},
        "effects": {
            "roll": "1d2",
            "columns": {"size": "int"},
            "inputs": {"who": "combatant", "a": "int"},
            "outputs": ["a"],
            "rows": {
                "1": [1],
                "2": {"size": 2, "steps": [{"apply": "hurt", "to": "who"}, {"let": {"a": "a * row.size"}}]},
            },
        },
    },
    "conditions": {
        "hurt": {"stacking": "stack", "modifiers": {"skill": -1}},
        "low": {"while": "self.hp < 4", "modifiers": {"skill": 2}},
        "burning": {
            "triggers": {
                "tick": [{"roll": {"harm": "1d2"}}, {"set": {"self.hp": "self.hp - harm"}}],
                "expired": [{"apply": "hurt", "to": "self"}],
            }
        },
    },
}
HELPER = {
    "inputs": {"who": "combatant", "a": "int"},
    "steps": [{"roll": {"more": "1d2"}}, {"require": "more + a != 3"}, {"set": {"who.hp": "who.hp - more"}}],
    "outputs": ["more"],
}


def number(random, depth=2):
    if not depth or random.random() < 0.4:
        return random.choice(["a", "b", "who.hp", "who.skill", "1", "2"])
    form = random.choice(
        ["({} + {})", "({} - {})", "min({}, {})", "bands[{}]", "({} if a > b else {})", "{} // 2"]
    )
    return form.format(number(random, depth - 1), number(random, depth - 1))


def pipeline(random, length, depth=2):
    def test():
        return f"{number(random, 1)} {random.choice(['<', '>=', '!='])} {number(random, 1)}"

    steps = []
    for _ in range(length):
        name = random.choice("ab")
        kinds = [
            lambda: [{"roll": {name: random.choice(["1d3", "2d2kh1 + b", "1d3ro1", "1dF", "(a % 2)d2"])}}],  # noqa: B023
            lambda: [{"let": {name: number(random)}, "when": test()}],  # noqa: B023
            lambda: [{"set": {"who.hp": number(random)}}],
            lambda: [
                {"apply": "burning", "to": "who", "until": "tick"},
                {"emit": "tick", "to": "who", "when": test()},
            ],
            lambda: [{"call": "helper", "pass": ["who", "a"], "as": "got"}, {"let": {"b": "got.more"}}],
            lambda: [
                {"roll": {"effect": "effects"}},
                {"run": "effect", "pass": ["who", "a"], "as": "ran"},
                {"let": {"a": "ran.a"}},
            ],
            lambda: [{"choose": "b", "from": "[a, 1]", "when": test()}],
            lambda: [{"require": test(), "when": test()}],
            lambda: [
                {"if": test(), "then": pipeline(random, 2, depth - 1), "else": pipeline(random, 1, depth - 1)}
            ],
            lambda: [{"each": f"item{depth}", "in": "range(a % 3)", "do": pipeline(random, 1, depth - 1)}],
            lambda: [
                {"let": {f"n{depth}": 0}},
                {
                    "while": f"n{depth} < 2",
                    "do": [{"roll": {f"n{depth}": f"n{depth} + 1d2"}}, *pipeline(random, 1, 0)],
                },
            ],
        ]
        steps += random.choice(kinds if depth else kinds[:-3])()
    return steps


def generated(steps):
    act = {
        "inputs": {"who": "combatant"},
        "steps": [{"let": {"a": 1, "b": 2}}, *steps],
        "outputs": ["a", "b"],
    }
    return "\n".join(
        f"{key}: {json.dumps(value)}"
        for key, value in (WORLD | {"actions": {"act": act, "helper": HELPER}}).items()
    )


class NeedsAFace(Exception):
    pass


def every_path(ruleset, monkeypatch):
    """Runs `resolve` once for each sequence of faces, which shares nothing with how `odds` merges states."""

    def given_face(luck, low, high, real=TypedDice.face):
        if not luck.given:
            raise NeedsAFace(range(low, high + 1))
        return real(luck, low, high)

    monkeypatch.setattr(TypedDice, "face", given_face)
    found, waiting = Counter(), [([], Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            result = ruleset.resolve("act", {"who": {}}, rolls=faces, choices={})
            sheet = result.combatants["who"]
            found[(*result.outputs.values(), sheet["hp"], sheet["skill"])] += chance
        except Refusal:
            found["refused"] += chance
        except NeedsAFace as need:
            waiting += [([*faces, face], chance / len(need.args[0])) for face in need.args[0]]
    return found


@pytest.mark.parametrize("seed", range(60))
def test_odds_equal_resolve_on_every_sequence_of_faces(seed, monkeypatch):
    ruleset, asked = rules(generated(pipeline(Random(seed), 4))), "[a, b, who.hp, who.skill]"
    odds = ruleset.odds("act", {"who": {}}, of=[asked])
    found = Counter(
        {tuple(chance.value): chance.p for chance in odds.outputs[asked]} | {"refused": odds.refused}
    )
    assert (+found, odds.unresolved) == (every_path(ruleset, monkeypatch), 0)


ATOMS = [
    "a",
    "b",
    "x",
    "0",
    "1 / 2",
    "true",
    "null",
    "[]",
    "'hp'",
    "1d4",
    "who",
    "who.pal",
    "bands",
    "effects",
    "everyone",
    "who.conditions",
]
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "//", "%", "==", "<", "in", "and", "or")),
    *(f"{name}({{}})" for name in ("min", "sum", "len", "abs", "round", "any", "range", "highest", "foes")),
    *(f"({{}}).{name}" for name in ("hp", "size", "key", "hurt", "name")),
    *(
        "[{}]",
        "[{}, {}]",
        "({})[{}]",
        "({} if a > 0 else {})",
        "({} if a < 0 else {})",
        "[{} for x in {}]",
        "max({}, {})",
        "({})d2",
        "-({})",
        "(not {})",
    ),
]


def wild(random, depth):
    if not depth or random.random() < 0.3:
        return random.choice(ATOMS)
    return random.choice(FORMS).format(wild(random, depth - 1), wild(random, depth - 1))


def wild_steps(random):
    use = random.choice(
        [
            lambda it: {"let": {"x": it}},
            lambda it: {"roll": {"y": it}},
            lambda it: {"set": {"who.hp": it}},
            lambda it: {"set": {"who.pal": it}},
            lambda it: {"choose": "y", "from": it},
            lambda it: {"say": f"{{{it}}}"},
            lambda it: {"require": it},
            lambda it: {"apply": "hurt", "to": it},
        ]
    )
    return [{"let": {"x": wild(random, 1)}}, {"each": "lap", "in": [1, 2], "do": [use(wild(random, 2))]}]


@pytest.mark.parametrize("seed", range(2))
def test_what_passes_check_never_fails_on_a_name_or_a_type(seed):
    random, passed = Random(seed), 0
    for _ in range(250):
        try:
            ruleset = rules(generated(wild_steps(random)))
        except RulesError:
            continue
        passed += 1
        for ask in (ruleset.resolve, ruleset.odds):
            try:
                json.dumps(ask("act", {"who": {}}, seed=1).as_dict())
            except Refusal:
                continue
            except RulesError as error:
                causes = ("is null", "by zero", "has no [", "empty list", "can't be rolled", "has no dice")
                assert not isinstance(error, InputError)
                assert any(cause in str(error) for cause in causes), error
    assert passed >= 5


def mutated(random, data, others):
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        at, source = (
            random.randrange(len(data) + 1),
            random.choice([*others, bytes(range(256)), b"-:[]{},'\"|\n#*&!>0 "]),
        )
        start = random.randrange(len(source))
        data[at : at + random.choice([0, 1, 1, 8])] = source[start : start + random.choice([0, 1, 1, 12])]
    return bytes(data)


@pytest.mark.parametrize("reader", ["documents", "expressions", "keys", "tables"])
def test_any_input_gives_a_result_or_our_own_located_error(reader, tmp_path):
    random, seeds = Random(reader), fuzzing.seeds(reader)
    for _ in range(150):
        getattr(fuzzing, reader)(mutated(random, random.choice(seeds), seeds), tmp_path)


def reshaped(random, value):
    """Sound YAML of the wrong shape gets past the parser, to the schema and the checker."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        place = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[place] = reshaped(random, value[place])
        return value
    return random.choice(
        [
            None,
            [],
            {},
            "",
            0,
            True,
            "int",
            "self",
            "1d6",
            [value],
            {"like": value},
            {"value": value},
            [None],
            {"a": None},
        ]
    )


@pytest.mark.parametrize(
    "file",
    [*sorted(fuzzing.ROOT.glob("tests/language/*.yaml")), fuzzing.ROOT / "examples/skirmish.yaml"],
    ids=lambda file: file.stem,
)
def test_any_shape_gives_a_result_or_our_own_located_error(file, tmp_path):
    random, document = Random(file.stem), parse_document(file.read_text(encoding="utf-8"))
    for _ in range(25):
        changed = reshaped(random, document.plain())
        if isinstance(changed, dict) and random.random() < 0.3:
            changed["extends"] = str(file)
        fuzzing.documents(json.dumps(changed, ensure_ascii=False).encode(), tmp_path)
