"""Hypothesis strategies for rulesets that pass the checker, with every kind of step in them.

Each is one fixed cast of fields, tables and conditions, with generated steps in an action, a row, three triggers
and the turn. Every list of steps can read the numbers `a` and `b`, and the combatants `who` and `other`.
"""

import json

from hypothesis import note
from hypothesis import strategies as st

import interpreter as rulewright

NUMBERS = [
    "a",
    "b",
    "1",
    "2",
    "who.hp",
    "other.skill",
    "who.guard",
    "scene.clock",
    "who.gear[0].wear",
    "len(foes(who))",
    "edges(who, other)",
    "wounds(who)",
    "min(one in everyone by one.hp).skill",
    "len(standing(everyone))",
]
FORMS = [
    "({} + {})",
    "({} - {})",
    "min({}, {})",
    "bands[{} - {}]",
    "({} if a > b else {})",
    "({} // 2 + {})",
    "capped({} * {})",
]
numbers = st.recursive(
    st.sampled_from(NUMBERS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=3,
)
small = numbers.map("capped({})".format)
tests = st.one_of(
    st.builds("{} {} {}".format, numbers, st.sampled_from(["<", ">=", "!="]), numbers),
    st.sampled_from(
        ["who.conditions.hurt", "not other.conditions.low", "'burning' in who.conditions", "is_out(other)"]
    ),
)
names, people = st.sampled_from("ab"), st.sampled_from(["who", "other"])
DICE = ["1d2", "1d3ro1", "2d2kh1 + b", "1dF", "(a % 2)d2", "2d2cs>=2", "1d3min2", "2d2kl(b % 2)"]
durations = st.sampled_from(
    [
        {},
        {"rounds": 0},
        {"rounds": 1},
        {"until": "tick"},
        {"until": "turn_end"},
        {"until": "turn_start", "of": "who"},
    ]
)


effects = st.sampled_from([[], "1 damage", "cut", "dazed for 1d2 rounds", "loses 1 turn; hurt until tick"])


def step(template, **parts):
    return st.builds(template, **parts)


QUIET = [
    step(lambda name, value: [{"let": {name: value}}], name=names, value=small),
    step(lambda who, value: [{"set": {f"{who}.hp": value}}], who=people, value=small),
    step(lambda who, value: [{"change": {f"{who}.hp": f"-{value}"}}], who=people, value=small),
    step(lambda value: [{"set": {"scene.clock": value}}], value=small),
    step(lambda value: [{"set": {"who.gear['rope'].wear": value}}], value=small),
    step(
        lambda name, who, lasts: [{"apply": name, "to": who} | lasts],
        name=st.sampled_from(["hurt", "burning", "warded", "cut", "dazed"]),
        who=people,
        lasts=durations,
    ),
    step(
        lambda test: [{"choose": "b", "from": "[a, 1, 2]", "default": 2, "shows": ["a"], "when": test}],
        test=tests,
    ),
    step(lambda test: [{"say": "{who} has {who.hp}", "when": test}], test=tests),
    st.just([{"let": {"a": "sum(sorted([a, b, 1])[:2]) % 3"}}]),
]
ROLLING = [
    st.just([{"roll": {"a": "1d2"}, "modifiers": {"edge": "edges"}}, {"let": {"b": "capped(a + edge)"}}]),
    step(lambda name, dice: [{"roll": {name: dice}}], name=names, dice=st.sampled_from(DICE)),
    st.just(
        [
            {"roll": {"pool": "faces(2d2)"}, "for": "other"},
            {"let": {"a": "count(pool, 2) + len(unique(pool))"}},
        ]
    ),
]
CALLING = [
    step(
        lambda name, who: [{"remove": name, "from": who}],
        name=st.sampled_from(["hurt", "burning", "warded"]),
        who=people,
    ),
    step(lambda who: [{"emit": "tick", "to": who}], who=people),
    step(
        lambda who: [
            {"emit": "struck", "to": who, "with": {"harm": "a", "by": "who"}, "as": "after"},
            {"let": {"a": "after.harm"}},
        ],
        who=people,
    ),
    st.just(
        [
            {"call": "helper", "with": {"who": "other", "other": "who"}, "pass": ["a"], "as": "got"},
            {"let": {"b": "got.b"}},
        ]
    ),
    st.just(
        [
            {"roll": {"effect": "effects"}},
            {"run": "effect", "pass": ["who", "other", "a", "b"], "as": "ran"},
            {"let": {"a": "ran.a"}},
        ]
    ),
    st.just([{"draw": {"b": "scene.deck"}}]),
    step(lambda test, guard: [{"require": test, "when": guard}], test=tests, guard=tests),
    step(lambda by: [{"delay": "other", "by": by}], by=st.sampled_from([-2, 1, 3])),
    st.just([{"join": "imp", "side": "who.side", "when": "len(everyone) < 3"}]),
    step(lambda test: [{"set": {"other.side": "who.side"}, "when": f"other.hp == 1 and {test}"}], test=tests),
]


def flat(kinds, most):
    return st.lists(st.one_of(kinds), max_size=most).map(
        lambda groups: [one for group in groups for one in group]
    )


def blocks(inner):
    def menu(test, first, second):
        return [
            {
                "choose": "deed",
                "options": {"first": {"when": test, "steps": first}, "second": {"steps": second}},
            }
        ]

    def loop(body):
        return [{"let": {"n": 0}}, {"while": "n < 2", "do": [{"roll": {"n": "n + 1d2"}}, *body]}]

    return [
        step(
            lambda test, then, otherwise: [{"if": test, "then": then, "else": otherwise}],
            test=tests,
            then=inner,
            otherwise=inner,
        ),
        step(lambda body: [{"each": "lap", "in": "range(a % 3)", "do": body}], body=inner),
        step(menu, test=tests, first=inner, second=inner),
        step(loop, body=inner),
    ]


SIMPLE = QUIET + ROLLING
ANY = SIMPLE + CALLING


@st.composite
def rulesets(draw, most_steps=4):
    def trigger(other="self", a="1"):
        return [{"let": {"who": "self", "other": other, "a": a, "b": 2}}, *draw(flat(SIMPLE, 1))]

    two = {"who": "combatant", "other": "combatant"}
    document = {
        "format": 1,
        "name": "generated",
        "functions": {"capped": {"inputs": {"n": "int"}, "is": "clamp(n, 0, 3)"}},
        "scene": {"clock": {"type": "int", "default": 0}, "deck": {"list_of": "int", "default": [1, 1, 2]}},
        "sheet": {
            "hp": {"type": "int", "default": 3},
            "skill": {"type": "int", "default": 1},
            "guard": {
                "type": "int",
                "formula": "self.skill + len(self.conditions.warded) + self.gear[0].wear",
            },
            "gear": {"list_of": {"row_of": "things"}, "default": ["rope", "rope"]},
        },
        "events": ["tick", {"struck": {"inputs": {"harm": "int", "by": "combatant"}, "outputs": ["harm"]}}],
        "tables": {
            "bands": {"outside": "clamp", "rows": {"1": 0, "2-3": 2, "4": 3}},
            "things": {"columns": {"wear": "int"}, "rows": {"rope": [0]}},
            "effects": {
                "roll": "1d2",
                "columns": {"size": "int"},
                "inputs": two | {"a": "int", "b": "int"},
                "outputs": ["a", "b"],
                "rows": {
                    "1": {"size": 1, "inflicts": draw(effects)},
                    "2": {"size": 2, "steps": draw(flat(SIMPLE, 2))},
                },
            },
            "edges": {
                "take": "sum",
                "inputs": two,
                "rows": {
                    "flanking": 1,
                    "hale": {"value": 1, "when": "who.hp > 2", "kind": "vigor"},
                    "sharp": {"value": "who.skill", "when": "other.conditions.hurt", "kind": "vigor"},
                },
            },
            "wounds": {
                "take": "first",
                "inputs": {"who": "combatant"},
                "rows": {"grave": {"value": 2, "when": "who.hp < 2"}, "light": 0},
            },
            "ticks": {
                "on": "tick",
                "when": draw(st.sampled_from(["false", "self.hp > 1"])),
                "roll": "1d2",
                "rows": {"1": "Nothing", "2": {"text": "Something", "inflicts": draw(effects)}},
            },
        },
        "health": {"field": "hp", "most": "guard"},
        "conditions": {
            "cut": {"damage_each_round": draw(st.sampled_from(["1", "1d2 - 1"])), "lasts": "1 round"},
            "dazed": {"loses_turns": True, "lasts": draw(st.sampled_from(["until tick", "fight"]))},
            "hurt": {
                "stacking": "stack",
                "modifiers": {"skill": -1},
                "triggers": {
                    "round_end": [{"when": "len(self.conditions.hurt) > 1", "remove": "hurt", "from": "self"}]
                },
            },
            "low": {"while": "self.hp < 2", "modifiers": {"skill": 2}},
            "burning": {"triggers": {"tick": trigger(), "expired": [{"apply": "hurt", "to": "self"}]}},
            "warded": {
                "overrides": {"skill": 0},
                "triggers": {"struck": [*trigger("by", "harm"), {"let": {"harm": "a // 2"}}]},
                "on_end": [{"roll": {"shock": "1d2 - 1"}}, {"change": {"self.hp": "-shock"}}],
            },
        },
        "actions": {
            "act": {
                "inputs": two,
                "outputs": {"a": {"type": "int", "default": 1}, "b": {"type": "int", "default": 2}},
                "steps": draw(flat(ANY + blocks(flat(ANY, 2)), most_steps)),
            }
            | draw(st.sampled_from([{}, {"explain": ["a"]}])),
            "helper": {
                "inputs": two | {"a": "int"},
                "outputs": ["b"],
                "steps": [{"let": {"b": 0}}, *draw(flat(SIMPLE, 2)), {"require": "b + a != 3"}],
            }
            | draw(st.sampled_from([{}, {"by": "who"}])),
            "unused": {
                "steps": [{"choose": "b", "from": [1]}, {"choose": "deed", "options": {"second": {}}}]
            },
            "order": {
                "steps": [
                    {
                        "each": "one",
                        "in": "everyone",
                        "do": [
                            {"roll": {"at": draw(st.sampled_from(["1", "1d2"]))}},
                            {"turn": "one", "at": "at"},
                        ],
                    }
                ]
            },
            "turn": {
                "inputs": {"actor": "combatant"},
                "steps": [
                    {"choose": "other", "from": "foes(actor)"},
                    {"call": "act", "with": {"who": "actor"}, "pass": ["other"]},
                    {"roll": {"harm": "1d2"}},
                    {"change": {"other.hp": "-harm"}},
                ],
            },
        },
        "fight": {
            "order": "order",
            "turn": "turn",
            "ties": draw(st.sampled_from(["together", "listed"])),
            "out": "self.hp <= 0",
            "tactics": draw(
                st.sampled_from([{}, {"everyone": {"b": {"first": [{"take": 1, "when": "self.hp < 3"}]}}}])
            ),
            "winner": "sides[0] if this_round > 2 else null",
        },
        "roster": {
            "imp": {"hp": 1},
            "hero": {"conditions": draw(st.sampled_from([[], ["warded"], ["burning", "warded"]]))},
        },
    }
    note(json.dumps(document))
    return rulewright.load("generated.yaml", files={"generated.yaml": json.dumps(document, indent=1)})


tactics = st.sampled_from(
    [
        {},
        {"hero": {"deed": ["second"], "b": "random"}},
        {"hero": {"b": {"highest": "option - self.hp"}, "other": "spread"}},
    ]
)
