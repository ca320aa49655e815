import re
from pathlib import Path

import pytest
from support import DUELLISTS, copy_skirmish, edit, failure, rules, write, write_rules

import interpreter as rulewright
from interpreter.tables.files import lay_out


@pytest.fixture(autouse=True)
def skirmish():
    copy_skirmish()


def house(text):
    return rules(f"extends: skirmish.yaml\n{text}")


def rows(ruleset, table):
    return {entry.name: cells for entry, cells in lay_out(ruleset, table).rows}


def test_a_row_takes_over_the_numbers_that_it_covers():
    expected = {"14 or less": ["miss"], "15-19": ["graze"], "20-22": ["hit"], "23+": ["critical"]}
    assert rows(rulewright.load("bloodier.yaml"), "outcome") == expected


def test_a_row_in_the_middle_splits_the_old_one():
    assert rows(house("tables: {outcome: {rows: {22: miss}}}"), "outcome")["20-21, 23-24"] == ["hit"]


def test_a_row_keeps_the_columns_and_steps_that_it_does_not_name():
    made = house("tables: {criticals: {rows: {3-4: {extra: 9}}}}")
    assert rows(made, "criticals") == {
        "1-2": ["A deep cut", 2],
        "3": ["A deep cut", 9],
        "4": ["Sand in the eyes", 9],
        "5": ["Sand in the eyes", 0],
        "6": ["A wound that will not close", 0],
    }
    assert "blinded" in made.resolve("attack", DUELLISTS, rolls=[20, 1, 4]).combatants["target"]["conditions"]


def test_a_word_that_a_house_rule_covers_over_may_still_be_compared_with():
    assert (
        house("tables: {outcome: {rows: {15-24: hit}}}")
        .resolve("attack", DUELLISTS, rolls=[6, 1])
        .outputs["damage"]
        == 2
    )


def test_replace_drops_the_old_rows_and_null_removes():
    made = house("""
tables: {criticals: {replace: true, rows: {1-6: {text: Ouch}}}, weapons: {rows: {knife: null}}}
roster: {thug: null}
conditions: {winded: null}""")
    assert rows(made, "criticals") == {"1-6": ["Ouch", 0]}
    assert (list(rows(made, "weapons")), list(made.program.roster)) == (["sword"], ["veteran"])
    assert list(made.program.written("conditions")) == ["blinded", "bleeding"]


def test_mappings_merge_lists_replace_and_events_add_up():
    made = house("""
events: [shouted]
sheet: {skill: {default: 1}}
roster: {thug: {skill: null, max_hp: 30}}
actions: {attack: {outputs: [damage]}}""")
    result = made.resolve("attack", DUELLISTS, rolls=[1])
    assert (result.outputs, result.combatants["target"]["hp"], result.combatants["target"]["skill"]) == (
        {"damage": 0},
        30,
        1,
    )
    assert list(made.program.events)[-2:] == ["attack_made", "shouted"]
    assert made.test() == []


@pytest.mark.parametrize(("where", "total", "damage"), [("before", 20, 2), ("after", 19, 1)])
def test_a_patch_goes_where_it_says(where, total, damage):
    made = house(f"actions: {{attack: {{patch: [{{{where}: total, steps: [{{let: {{die: die + 1}}}}]}}]}}}}")
    outputs = made.resolve("attack", DUELLISTS, rolls=[10, 1]).outputs
    assert (outputs["total"], outputs["damage"]) == (total, damage)


def test_a_patch_can_replace_a_step():
    made = house(
        "actions: {attack: {patch: [{replace: total, steps: [{let: {total: 0, result: ('miss'), damage: 4}}]}]}}"
    )
    assert made.resolve("attack", DUELLISTS, rolls=[20]).combatants["target"]["hp"] == 5


@pytest.mark.parametrize(
    "change",
    [
        "constants: {rear_bonus: 2}",
        "tables: {outcome: {rows: {26+: critical}}}",
        "roster: {ghost: null}",
        "roster: {thug: {skill: 7}}",
    ],
)
def test_a_change_with_no_effect_gets_a_warning(change):
    (warning,) = house(change).warnings
    assert "changes nothing" in warning.message
    assert warning.place.line == 4


def test_a_changed_value_loses_its_inherited_basis():
    write_rules(
        """
        constants: {kept: {value: 1, basis: invented}, changed: {value: 1, basis: invented}}
        tables: {sizes: {basis: invented, rows: {1: 1, 2: 2}}}
        actions: {act: {steps: [{let: {x: "kept + changed + sizes[1] + sizes[2]"}}]}}
        """,
        "base",
    )
    made = rules("extends: base.yaml\nconstants: {changed: 5}\ntables: {sizes: {rows: {2: 7}}}")
    assert made.resolve("act").basis == {"kept": "invented", "sizes table, 1": "invented"}


def test_each_file_is_applied_once_bases_first_then_left_to_right():
    write_rules("extends: skirmish.yaml\nconstants: {rear_bonus: 5}\nroster: {thug: {skill: 1}}", "left")
    write_rules("extends: skirmish.yaml\nroster: {thug: {skill: 2}}", "right")
    made = rules("extends: [left.yaml, right.yaml]")
    assert (made.program.constants["rear_bonus"].value, made.program.roster["thug"].values["skill"]) == (5, 2)
    (warning,) = made.warnings
    assert re.match(
        r"roster.thug.skill is changed both by left .* at right.yaml:4:\d+, which comes later and wins",
        warning.message,
    )
    assert warning.place.file.endswith("rules.yaml")
    assert rules("extends: [left.yaml, right.yaml]\nroster: {thug: {skill: 3}}").warnings == []


def test_unrelated_bases_that_differ_are_settled_by_without():
    write_rules("constants: {rear_bonus: 9, own: 1}\nsheet: {skill: int}", "other")
    assert "without: [constants.rear_bonus]" in failure(rules, "extends: [skirmish.yaml, other.yaml]")
    made = rules("extends: [skirmish.yaml, {ruleset: other.yaml, without: [constants.rear_bonus]}]")
    assert {name: one.value for name, one in made.program.constants.items()} == {"rear_bonus": 2, "own": 1}
    assert "Did you mean 'constants.own'" in failure(
        rules, "extends: {ruleset: other.yaml, without: [constants.onw]}"
    )


def test_includes_take_globs_and_refuse_a_name_defined_twice():
    write("game/ruleset.yml", "format: 1\nname: game\ninclude: ['*.yml', parts/*.yaml]\nconstants: {a: 1}")
    write("game/parts/b.yaml", "constants: {b: 2}")
    assert list(rulewright.load("game").program.constants) == ["a", "b"]
    write("game/parts/c.yaml", "constants: {b: 3}")
    assert "'b' is defined twice: here, and at game/parts/b.yaml:1" in failure(rulewright.load, "game")


def test_show_says_what_differs_and_where(cli):
    assert (
        "tables.outcome.rows.23+: 20-24: hit; 25+: critical -> critical  (bloodier.yaml:7:7)"
        in cli("show -r bloodier.yaml").out
    )


def test_the_cache_follows_every_file_that_went_in():
    def bonus():
        return rulewright.load("bloodier.yaml").program.constants["rear_bonus"].value

    assert bonus() == bonus() == 2
    edit("skirmish.yaml", "rear_bonus: 2", "rear_bonus: 3")
    assert bonus() == 3


def test_the_cache_gives_back_the_same_program_and_is_harmless_when_spoilt(monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", "cache")
    fresh = repr(rulewright.load("skirmish.yaml").program)
    (entry,) = Path("cache").iterdir()
    assert repr(rulewright.loader.cache.fetch(Path("skirmish.yaml").resolve())[0]) == fresh
    for spoilt in (b"", b"\xff" * 50, entry.read_bytes().replace(b"A deep cut", b"A DEEP CUT")):
        entry.write_bytes(spoilt)
        assert repr(rulewright.load("skirmish.yaml").program) == fresh
    monkeypatch.setenv("RULEWRIGHT_CACHE", "skirmish.yaml/impossible")
    assert repr(rulewright.load("skirmish.yaml").program) == fresh


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace(": ", ":\u00a0").replace("\n  ", "\n\u00a0\u00a0").encode(),
        lambda text: (
            text.replace("'miss'", "‘miss’")
            .replace("hp - damage", "hp − damage")
            .replace("-4", "−4")
            .encode()
        ),
        lambda text: text.replace("é", "e\u0301").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(save):
    text = Path("skirmish.yaml").read_text().replace("veteran", "vétéran").replace("skill", "habileté")
    Path("my games").mkdir()
    Path("my games/règles.yml").write_bytes(save(text))
    result = rulewright.load("my games/règles.yml").resolve(
        "attack", {"attacker": "Vétéran", "target": "thug"}, rolls=[16, 4, 5]
    )
    assert (
        result.outputs["total"],
        result.combatants["target"]["hp"],
        result.combatants["target"]["habileté"],
    ) == (25, 4, 2)


def test_names_may_be_in_any_script():
    made = rules(
        "constants: {сила: 2, शक्ति: 3}\nactions: {攻撃: {steps: [{let: {合計: сила * शक्ति}}], outputs: [合計]}}"
    )
    assert made.resolve("攻撃").outputs == {"合計": 6}


def test_without_can_name_an_included_file():
    write("game/ruleset.yaml", "format: 1\nname: game\ninclude: [extra.yaml]\nconstants: {a: 1}")
    write("game/extra.yaml", "constants: {b: 2}")
    assert list(rules("extends: {ruleset: game, without: [extra.yaml]}").program.constants) == ["a"]


def test_rows_that_overlap_keep_their_order():
    write_rules("tables: {t: {overlaps: first, rows: {3-4: 1, 1-6: 2}}}", "base")
    made = rules("""
        extends: base.yaml
        tables: {t: {rows: {4: 9}}}
        actions: {act: {steps: [{let: {all: "[t[n] for n in range(1, 7)]"}}], outputs: [all]}}
    """)
    assert made.resolve("act").outputs["all"] == [2, 2, 1, 9, 2, 2]


def test_a_narrower_grid_needs_its_rows_again():
    write_rules("tables: {g: {across: [0-3, 4-6, 7+], rows: {1-2: [19, 15, 12]}}}", "base")
    assert "3 values, but the grid has 2" in failure(
        rules, "extends: base.yaml\ntables: {g: {across: [0-4, 5+]}}"
    )
    assert rows(
        rules("extends: base.yaml\ntables: {g: {across: [0-4, 5+], rows: {1-2: [18, 12]}}}"), "g"
    ) == {"1-2": [18, 12]}


def test_a_short_form_and_its_long_form_are_the_same_definition():
    write_rules("constants: {rear_bonus: {value: 2}}\nsheet: {skill: {type: int}}", "other")
    assert rules("extends: [skirmish.yaml, other.yaml]").program.constants["rear_bonus"].value == 2


def test_rows_whose_steps_nothing_runs_get_a_warning(cli):
    write_rules(
        "extends: harp\ntables:\n  omens: {roll: 1d2, columns: {text: text}, rows: {1-2: {text: x, steps: [{say: Hm}]}}}"
    )
    assert "The rows of omens have steps, but nothing runs them" in cli("check rules.yaml --strict", 1).out


def test_two_house_rules_keep_their_rules_of_one_number(cli):
    for name in ("one", "two"):
        write_rules(f"extends: bhakashal\nrules: {{Ours: {{27: Rule of {name}.}}}}", name)
    write_rules("extends: [one.yaml, two.yaml]")
    cli("pack rules.yaml -o packed.yaml")
    for file in ("rules.yaml", "packed.yaml"):
        assert [rule["text"] for rule in cli(f"show -r {file} 27 --json").json["rules"]] == [
            "Rule of one.",
            "Rule of two.",
        ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends: bhakashal\ntables: {attack_roll: {rows: {23+: critical}}}", "25"),
        ("extends: harp\ntables: {armors: {rows: {soft_leather: {db: 35}}}}", "leather"),
    ],
)
def test_a_numbered_rule_that_a_house_rule_makes_untrue_is_marked(cli, text, words):
    write_rules(text)
    numbered = cli("show -r rules.yaml --json").json["rules"]
    assert next(rule for rule in numbered if words in rule["text"])["changed_by"]
    assert not all(rule["changed_by"] for rule in numbered)
    cli("book -r rules.yaml")
    assert "changed by a house rule" in Path("rules.html").read_text(encoding="utf-8")


def test_a_table_that_is_no_longer_like_the_others_is_told_by_its_column():
    told = failure(rules, "extends: harp\ntables: {heat: {columns: {burns: {type: int, default: 0}}}}")
    assert "heat has the column 'burns', and" in told


def test_an_open_row_is_spoken_of_as_it_was_written():
    heat = rules("extends: harp\ntables: {heat: {rows: {61+: {stun: 9}}}}").program.tables["heat"]
    assert [heat.rows[heat.keys.find(total)].value["stun"] == 9 for total in (60, 61, 120, 500)] == [
        False,
        True,
        True,
        True,
    ]
    write_rules("tables: {t: {columns: {a: int, b: int}, rows: {1-9: [1, 2]}}}", "base")
    assert "The row '5+' has nothing for 'b'" in failure(
        rules, "extends: base.yaml\ntables: {t: {rows: {5+: {a: 3}}}}"
    )
