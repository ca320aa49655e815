"""Seeded and quick."""

import json
from random import Random

import fuzzing
import pytest
from support import rules

from interpreter import InputError, Refusal, RulesError
from interpreter.documents.reader import parse_document

WORLD = {
    "sheet": {
        "hp": {"type": "int", "default": 5},
        "skill": {"type": "int", "default": 1},
        "pal": {"type": "combatant", "optional": True},
    },
    "scene": {"clock": {"type": "int", "default": 0}},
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
    "faces(2d2)",
    "scene",
    "scene.clock",
    "who.conditions",
]
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "//", "%", "==", "<", "in", "and", "or")),
    *(
        f"{name}({{}})"
        for name in (
            "min",
            "sum",
            "len",
            "abs",
            "round",
            "any",
            "range",
            "highest",
            "foes",
            "sorted",
            "unique",
            "faces",
        )
    ),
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
        "2d2kh({})",
        "count({}, {})",
        "({})[:{}]",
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
            lambda it: {"change": {"who.hp": it}},
            lambda it: {"change": {it: 1}},
            lambda it: {"draw": {"y": it}},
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
                causes = (
                    "is null",
                    "by zero",
                    "has no [",
                    "empty list",
                    "can't be rolled",
                    "has no dice",
                    "has no faces",
                    "can't be kept",
                )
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


@pytest.mark.parametrize("reader", ["documents", "expressions", "dice", "keys", "tables"])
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
