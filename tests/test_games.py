"""What every shipped game must be, beyond passing its examples."""

import json
import re
from random import Random

import pytest
import yaml
from support import GAMES, ROOT, rules, write

import interpreter as rulewright
from interpreter.authoring.samples import sample_command
from interpreter.book.contents import Contents
from interpreter.documents import reader as documents
from interpreter.tables.files import lay_out

RULE_COUNTS = {"oa": 33, "staredown": 16, "solar-blades": 18, "bhakashal": 26, "harp": 21}
SHIPPED = [*GAMES, "oa-duels"]
# What these actions need, such as a weapon to pick up, can't be had from fresh combatants. All the others succeed.
NEED_A_FIGHT = {
    "oa": {"escape", "recover_weapon", "release"},
    "staredown": {"fight_on", "interfere"},
    "solar-blades": {"test_nerve", "wake"},
    "bhakashal": {"lose_attack", "pull_out", "recover_weapon", "stand_up"},
    "harp": {"reload", "stanch"},
    "oa-duels": {
        *("demand_oath", "escape", "fight_on", "interfere", "recover_weapon", "release"),
        *("surrender", "shoot", "unhorse"),
    },
}
CRITICAL_TABLES = ["crush", "puncture", "slash", "martial_arts", "heat", "cold", "electrical", "impact"]


def test_the_headline_attack(cli):
    line = "resolve -r bhakashal attack attacker=roluk target=jaguar situation=2 --rolls 10"
    result = cli(f"{line} --json").json
    assert result["outputs"] == {"total": 26, "result": "critical", "damage": 11}
    assert (result["choices"], result["rolls"], result["combatants"]["target"]["hp"]) == (
        {"critical": ["cleave"]},
        [10],
        12,
    )
    assert len(cli(line).out.splitlines()) <= 8


@pytest.mark.parametrize("game", SHIPPED)
def test_no_warning_and_no_unreached_step(cli, game):
    assert cli(f"check {game} --json").json["warnings"] == []
    assert cli(f"test {game} --coverage --json").json["unreached"] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_numbered_rule_has_an_example(game):
    readme = (ROOT / "rulesets" / game / "README.md").read_text(encoding="utf-8")
    numbered = [int(number) for number in re.findall(r"^(\d+)\. ", readme, re.MULTILINE)]
    covered = {rule for example in rulewright.load(game).test() for rule in example.covers}
    assert numbered == sorted(covered) == list(range(1, RULE_COUNTS[game] + 1))
    assert "unofficial" in readme.lower()


@pytest.mark.parametrize("game", SHIPPED)
def test_every_command_that_show_offers_succeeds_or_is_refused_as_listed(cli, game):
    contents = Contents(rulewright.load(game))
    refused = set()
    for action in [action for action in contents.program.actions.values() if not action.internal]:
        ran = cli(
            sample_command(contents.ruleset, action, game).removeprefix("rulewright ") + " --seed 1 --json",
            status=None,
        )
        assert ran.status == int("refused" in ran.json), ran
        refused |= {action.name} if ran.status else set()
    assert refused == NEED_A_FIGHT[game]


@pytest.mark.parametrize("game", SHIPPED)
def test_mixed_sides_fight_to_an_end(game):
    ruleset, random = rulewright.load(game), Random(game)
    for _ in range(12):
        sides = {
            side: random.choices(list(ruleset.program.roster), k=random.randint(1, 3))
            for side in "abc"[: random.randint(2, 3)]
        }
        result = ruleset.simulate(write("mixed.yaml", f"format: 1\nsides: {sides}"), 5, seed=1)
        assert "1000" not in result.rounds.spread, sides


def test_a_new_combat_effect_takes_one_row():
    made = rules("""
        extends: bhakashal
        tables:
          combat_effects:
            rows:
              hamstring: {steps: [{let: {damage: damage + 2}}, {apply: knocked_down, to: target}]}
    """)
    result = made.resolve(
        "attack",
        {"attacker": "roluk", "target": "jaguar"},
        rolls=[15, 3],
        choices={"critical": ["hamstring"]},
    )
    assert result.outputs["damage"] == 3 + 1 + 4 + 2
    assert "knocked_down" in result.combatants["target"]["conditions"]


@pytest.mark.parametrize("name", CRITICAL_TABLES)
def test_no_critical_table_gets_milder(name):
    laid = lay_out(rulewright.load("harp"), name)
    assert (laid.table.keys.spans[0].low, laid.table.keys.spans[-1].high) == (-19, 120)
    for column in ("hits", "stun", "bleeding", "penalty"):
        harm = [abs(cells[laid.headers.index(column)]) for _, cells in laid.rows]
        assert harm == sorted(harm)


def test_a_result_that_rests_on_an_invented_number_says_so(cli):
    line = "resolve -r harp attack attacker=athan target=kobold --rolls"
    assert "invented" not in cli(f"{line} 80").out
    assert "Rests on invented numbers: slash table" in cli(f"{line} 50").out
    assert "invented" in cli("show -r harp slash").out


def test_it_gives_an_invented_constants_value_and_cites_only_what_was_read(cli):
    line = "resolve -r bhakashal attack attacker=roluk target=guard target.max_hp=30 --rolls 5,2,2"
    assert "club" not in cli(line).out
    half = cli("resolve -r bhakashal attack attacker=roluk target=guard target.max_hp=30 --rolls 2,1,2").out
    assert half.splitlines()[-1] == "Rests on invented numbers: halves round up = no"


def test_a_wound_that_leaves_more_than_half_is_told_as_minor(cli):
    line = "resolve -r bhakashal attack attacker=roluk target=jaguar --rolls 13 target.hp="
    assert ("minor" in cli(f"{line}23").out, "minor" in cli(f"{line}22").out) == (True, False)


def test_a_missile_is_offered_only_what_a_missile_can_do(cli):
    line = "resolve -r bhakashal attack attacker=roluk target=wayar weapon=crossbow distance=170 --rolls 20 --choose critical="
    assert "can't be 'snatch_weapon'" in cli(f"{line}snatch_weapon", 2).err
    assert cli(f"{line}7 --json").json["choices"]["critical"] == ["knock_down"]


@pytest.mark.parametrize(("called", "rolls"), [(135, [96, "=39"]), (192, [97, "=95"]), (80, ["=80"])])
def test_an_open_ended_total_can_be_called(called, rolls):
    result = rulewright.load("harp").resolve(
        "attack", {"attacker": "athan", "target": "kobold"}, rolls=[f"={called}"]
    )
    assert (result.outputs["total"], result.rolls) == (called + 43 - 60, rolls)


@pytest.mark.parametrize(
    "file",
    sorted([*ROOT.glob("rulesets/**/*.yaml"), *ROOT.glob("examples/*.yaml")]),
    ids=lambda file: str(file.relative_to(ROOT)),
)
def test_every_shipped_file_reads_the_same_without_libyaml(file, monkeypatch):
    usual = documents.read_document(file).plain()
    monkeypatch.setattr(documents, "LOADER", yaml.SafeLoader)
    assert documents.read_document(file).plain() == usual


@pytest.mark.parametrize("game", GAMES)
def test_the_readme_has_the_rulesets_own_numbered_rules(game):
    readme = " ".join((ROOT / "rulesets" / game / "README.md").read_text(encoding="utf-8").split())
    numbered = [rule for chapter in Contents(rulewright.load(game)).chapters for rule in chapter.rules]
    assert [rule.number for rule in numbered] == list(map(str, range(1, RULE_COUNTS[game] + 1)))
    assert [rule.number for rule in numbered if f" {rule.number}. {rule.text} " not in f"{readme} "] == []


@pytest.mark.parametrize("file", sorted(ROOT.glob("examples/*.yaml")), ids=lambda file: file.stem)
def test_no_example_file_gets_a_warning(cli, file):
    assert cli(f"check --strict {file} --json").json["warnings"] == []


def test_every_harp_critical_kills_from_about_100():
    tables = rulewright.load("harp").program.tables
    for name in ("crush", "puncture", "slash", "martial_arts", "heat", "cold", "electrical", "impact"):
        rows = [tables[name].rows[tables[name].keys.find(total)] for total in range(101, 121)]
        assert all(row.value["dies_in"] for row in rows), name


PLAIN = {"bhakashal": {"critical": ["knock_down"]}}
ATTACKS = {
    "bhakashal": ({"attacker": "roluk", "target": "jaguar"}, "result == 'critical'"),
    "harp": ({"attacker": "athan", "target": "kobold"}, "target.hits < target.max_hits"),
    "oa": ({"attacker": "bushi", "target": "samurai"}, "target.hp < target.max_hp"),
    "solar-blades": ({"attacker": "marauder", "target": "soldier"}, "target.vitality < target.max_vitality"),
    "staredown": ({"attacker": "bujin", "target": "swordsman"}, "target.hp < target.max_hp"),
}


def house_rule(game, text):
    return rulewright.load(write("house.yaml", f"format: 1\nname: house\nextends: {game}\n{text}"))


def chance(rules, game, question, inputs=(), **options):
    odds = rules.odds("attack", ATTACKS[game][0] | dict(inputs), of=[question], **options)
    return sum(one.p for one in odds.outputs[question] if one.value)


@pytest.mark.parametrize("game", GAMES)
def test_one_house_rule_of_rows_works_on_every_game(cli, game):
    text = (ROOT / "examples/fire-and-fumbles.yaml").read_text(encoding="utf-8")
    cli(f"check --strict {write('fire.yaml', text.replace('extends: bhakashal', f'extends: {game}'))}")
    rules = rulewright.load("fire.yaml")
    hits = ATTACKS[game][1]
    assert chance(rules, game, hits, plus=["higher_ground"]) > chance(rules, game, hits)
    assert chance(rules, game, "len(target.conditions.on_fire) > 0") > 0
    sides = {side: [{"like": ATTACKS[game][0]["attacker"], "count": 3}] for side in ("left", "right")}
    stories = (rules.replay({"sides": sides}, number, seed=1).trace for number in range(1, 60))
    assert any(entry.table == "mishaps" for trace in stories for entry in trace)


@pytest.mark.parametrize("game", GAMES)
def test_a_splintered_shield_is_one_condition_on_every_game(game):
    trigger = "[{let: {damage: 0}}, {remove: shield_up, from: self}]"
    rules = house_rule(game, f"conditions: {{shield_up: {{triggers: {{about_to_be_harmed: {trigger}}}}}}}")
    field, shield = rules.program.health, {"target.conditions": "shield_up"}
    assert chance(rules, game, "not target.conditions.shield_up", shield, choices=PLAIN.get(game)) > 0
    assert (
        chance(rules, game, f"target.{field.field} < target.{field.most}", shield, choices=PLAIN.get(game))
        == 0
    )


def test_harps_heat_rows_from_61_up_set_the_target_on_fire():
    rules = house_rule(
        "harp",
        "conditions: {on_fire: {damage_each_round: 1d6}}\ntables: {heat: {rows: {61+: {inflicts: on fire}}}}",
    )
    wounds = [
        rules.resolve("wound", {"target": "ogre", "table": "heat", "result": result})
        for result in (60, 61, 90)
    ]
    assert ["on_fire" in one.combatants["target"]["conditions"] for one in wounds] == [False, True, True]
    assert rules.warnings == []


def test_a_critical_table_of_ones_own_needs_no_inputs_in_harp():
    columns = rulewright.load("harp").source.document["tables"]["slash"]["columns"].plain()
    acid = {
        "columns": columns,
        "rows": {"0 or less": {"hits": 1, "text": "a"}, "1+": {"hits": 7, "text": "b"}},
    }
    rules = house_rule("harp", f"tables: {json.dumps({'acid': acid})}")
    assert rules.resolve("wound", {"target": "ogre", "table": "acid", "result": 5}).outputs == {"hits": 7}


def test_a_patch_at_a_step_that_is_gone_lists_those_that_there_are(cli):
    write(
        "old.yaml",
        "format: 1\nname: old\nextends: bhakashal\nactions: {attack: {patch: [{replace: defenses, steps: []}]}}",
    )
    message = cli("check old.yaml", status=1)
    assert all(word in message.err + message.out for word in ("defenses", "die", "total"))
