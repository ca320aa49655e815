"""Making things with forms. Expected odds are worked out by hand from the starter's rules."""

from fractions import Fraction
from pathlib import Path

import pytest
from support import write

import interpreter as rulewright
from interpreter.book.contents import Contents
from interpreter.book.handout import handout
from interpreter.errors import RulesError
from interpreter.workbench import column_forms as columns
from interpreter.workbench import creature_forms as creatures
from interpreter.workbench import row_forms as rows
from interpreter.workbench import step_forms as steps
from interpreter.workbench import table_forms as tables
from interpreter.workbench.additions import keep_example, new_game_form, save_encounter
from interpreter.workbench.condition_forms import condition_form, remove_condition
from interpreter.workbench.edits import KEY, Edit
from interpreter.workbench.encounters import side_form, tactics_form
from interpreter.workbench.fight_questions import QUESTIONS, questions_form, run_for
from interpreter.workbench.forms import Subject
from interpreter.workbench.grid_edits import removal, set_cell
from interpreter.workbench.grid_views import grid_view
from interpreter.workbench.mistakes import Doubt
from interpreter.workbench.odds_questions import askable
from interpreter.workbench.outline import nameable_modifiers, rows_with
from interpreter.workbench.turns import stop_using, use_form
from interpreter.workbench.workbench import Workbench

GAMES = ["bhakashal", "harp", "oa", "solar-blades", "staredown"]
DUEL = {"attacker": "hero", "target": "bandit"}
ATTACK = Subject("actions", "attack")


def new_game(starter="d20"):
    return Workbench(new_game_form(Path.cwd(), starter).submit({"name": "My game"}).subject.name)


@pytest.fixture
def own():
    return new_game()


@pytest.fixture
def house():
    new_game()
    return Workbench(write("house.yaml", "format: 1\nname: house\nextends: my-game.yaml\n"))


def saved(bench):
    """What a house rule says after its first three lines. It must pass the strict check."""
    assert rulewright.load(bench.path).warnings == []
    return bench.path.read_text().split("\n", 3)[3].strip()


def chance(bench, question, inputs=DUEL, **more):
    (chances,) = rulewright.load(bench.path).odds("attack", inputs, of=[question], **more).outputs.values()
    return sum(one.p for one in chances if one.value)


def mistake(form, values):
    with pytest.raises(RulesError) as caught:
        form.submit(values)
    return form.blank_of(caught.value), caught.value.problems[0].message


def step_that(bench, words, subject=ATTACK):
    return next(one.step for one in steps.steps_of(bench, subject) if words in one.text)


def when_phrases(form):
    return next(blank.phrases for blank in form.blanks if blank.name == "cell when")


def rename_row(bench, grid, old, new):
    return set_cell(bench, Edit(grid, "set", old, KEY, new), "")


@pytest.mark.parametrize(
    ("starter", "hits"),
    # d20 + 4 reaches 13 on a 9; 2d6 + 1 reaches 7 on a 6; d100 + 75 - 15 passes 100 on a 41.
    [("d20", Fraction(12, 20)), ("2d6", Fraction(26, 36)), ("percentile", Fraction(60, 100))],
)
def test_a_new_game_has_odds_a_fight_and_the_standard_hooks(starter, hits):
    bench = new_game(starter)
    assert bench.program.title == "My game"
    assert chance(bench, "hit") == hits
    assert bench.rules.simulate({"sides": {"a": ["hero"], "b": ["goblin"]}}, 50, seed=1).wins["a"] > 0.8
    fire = (Path(rulewright.__file__).parent.parent / "examples/fire-and-fumbles.yaml").read_text()
    fire = fire.replace("extends: bhakashal", "extends: my-game.yaml").replace(
        "higher_ground: 1", "cover: -1"
    )
    assert rulewright.load(write("fire.yaml", fire)).warnings == []
    assert mistake(new_game_form(Path.cwd(), starter), {"name": "my game"})[0] == "name"


def test_a_modifier_is_one_row(house):
    rows.new_modifier_form(house).submit({"name": "Sun at my back", "cell value": "+3"})
    assert saved(house) == "tables:\n  attack_modifiers:\n    rows:\n      sun_at_my_back: {value: 3}"
    assert ("sun_at_my_back", "+3", False) in nameable_modifiers(house.program, "attack")
    assert (chance(house, "hit"), chance(house, "hit", plus=["sun_at_my_back"])) == (
        Fraction(12, 20),
        Fraction(15, 20),
    )


def test_a_modifier_counts_when_its_phrases_hold(house):
    form = rows.new_modifier_form(house)
    phrases = when_phrases(form)
    by_words = {words: template for template, words in phrases.words.items()}
    when = phrases.text(
        [(by_words["the attacker’s weapon is sword"], ""), (by_words["the target’s hp is at most …"], "7")]
    )
    form.submit({"name": "finish him", "cell value": "2", "cell when": when})
    assert (chance(house, "hit"), chance(house, "hit", DUEL | {"target.hp": 7})) == (
        Fraction(12, 20),
        Fraction(14, 20),
    )
    row = grid_view(house, "tables.attack_modifiers").rows[-1]
    assert row.in_words["when"] == "the attacker’s weapon is sword and the target’s hp is at most 7"
    assert (
        mistake(
            rows.new_modifier_form(house), {"name": "x", "cell value": "2", "cell when": "target.hp <= …"}
        )[0]
        == "cell when"
    )
    assert mistake(rows.new_modifier_form(house), {"name": "x", "cell value": "lots"})[0] == "cell value"


@pytest.mark.parametrize("game", GAMES)
def test_every_phrase_on_offer_checks_and_is_read_back(game):
    bench = Workbench(game)
    phrases = when_phrases(rows.new_modifier_form(bench))
    texts = [template.replace("…", "1") for template in phrases.words if template != "…"]
    assert all(
        phrases.text(phrases.parts(text)) == text and phrases.parts(text)[0].template != "…" for text in texts
    )
    written = "".join(f'\n      row_{at}: {{value: 1, when: "{text}"}}' for at, text in enumerate(texts))
    rulewright.load(
        write(
            "all.yaml",
            f"format: 1\nname: all\nextends: {game}\ntables:\n  attack_modifiers:\n    rows:{written}",
        )
    )
    asked = [one.replace("…", "1") for one in askable(bench.program, "attack").words if one != "…"]
    fighters = dict(zip(("attacker", "target"), bench.program.roster, strict=False))
    assert len(bench.rules.odds("attack", fighters, of=asked, samples=1).outputs) == len(asked)


@pytest.mark.parametrize("game", GAMES)
def test_a_condition_and_a_table_that_inflicts_it_go_into_every_game(game):
    bench = Workbench(game)
    condition_form(bench).submit({"name": "Acid burn", "lasts": "2 rounds", "damage_each_round": "1d4"})
    tables.table_form(bench).submit(
        {"name": "Splashes", "roll": "1d6", "rows": "Nothing\nAcid!", "on": "critically_hit"}
    )
    rows.row_form(bench, "tables.splashes", "4-6", "cell inflicts").submit({"cell inflicts": "acid burn"})
    assert saved(bench).splitlines() == [
        "conditions:",
        "  acid_burn: {lasts: 2 rounds, damage_each_round: 1d4}",
        "tables:",
        "  splashes:",
        "    roll: 1d6",
        "    on: critically_hit",
        "    rows:",
        "      1-3: Nothing",
        "      4-6: {text: Acid!, inflicts: acid burn}",
    ]


def test_a_condition_of_the_base_is_changed_by_its_difference_alone(house):
    condition_form(house, "knocked_down").submit(
        {"lasts": "2 rounds", "modifiers": "skill += -2\narmour_class += -4"}
    )
    assert saved(house) == "conditions:\n  knocked_down: {lasts: 2 rounds, modifiers: {armour_class: -4}}"
    assert chance(house, "hit", DUEL | {"target.conditions": "[knocked_down]"}) == Fraction(18, 20)
    condition_form(house, "knocked_down").submit({"lasts": "1 round", "modifiers": "skill += -2"})
    assert saved(house) == ""


@pytest.mark.parametrize(
    ("values", "blank", "cure"),
    [
        ({"name": ""}, "name", "Give it a name"),
        ({"name": "Knocked Down"}, "name", "already"),
        ({"name": "ill", "lasts": "a while"}, "lasts", "3 rounds"),
        ({"name": "ill", "damage_each_round": "1d"}, "damage_each_round", ""),
        ({"name": "ill", "damage_each_round": "-3"}, "damage_each_round", "To heal"),
        ({"name": "ill", "modifiers": "skill += lots"}, "modifiers", "lots"),
    ],
)
def test_a_mistake_is_told_at_its_blank_and_nothing_is_written(own, values, blank, cure):
    before = own.path.read_bytes()
    where, message = mistake(condition_form(own), values)
    assert (where, cure in message, own.path.read_bytes()) == (blank, True, before)


def test_what_would_bring_a_warning_is_saved_only_if_one_insists(house):
    with pytest.raises(Doubt, match="Did you mean 'bandit'"):
        creatures.new_creature_form(house).submit({"name": "bandti", "like": "", "field max_hp": "5"})
    house.edit(
        [
            Edit("tables.criticals", "add", "new", KEY, "7-8", ""),
            Edit("tables.criticals", "set", "new", "text", "Ouch"),
        ],
        "",
    )
    assert (saved(house), house.doubts) == ("", {"tables.criticals"})
    creatures.new_creature_form(house).submit(
        {"name": "bandti", "like": "", "field max_hp": "5"}, is_sure=True
    )
    assert "bandti" in house.program.roster


def test_a_new_row_starts_blank(house):
    rows.row_form(house, "tables.criticals").submit({"name": "4", "cell text": "A scratch."})
    texts = {row.id: row.texts for row in grid_view(house, "tables.criticals").rows}
    assert [row["inflicts"] for row in texts.values()] == ["1d6 damage", "", "knocked down"]


def test_larger_dice_widen_the_last_row(own):
    tables.table_form(own, "criticals").submit({"roll": "1d10"})
    assert [(row.id, row.chance) for row in grid_view(own, "tables.criticals").rows] == [
        ("1-4", "40.00%"),
        ("5-10", "60.00%"),
    ]


def test_columns_are_added_renamed_and_removed(own):
    before = own.path.read_text()
    columns.new_column_form(own, "weapons").submit({"name": "Reach", "type": "int", "default": "1"})
    rows.row_form(own, "tables.weapons", "sword").submit({"cell reach": "2"})
    rows.new_modifier_form(own).submit(
        {"name": "long", "cell value": "1", "cell when": "attacker.weapon.reach >= 2"}
    )
    columns.rename_column_form(own, "weapons", "reach").submit({"name": "length"})
    assert "reach" not in own.path.read_text().replace("must reach", "")
    assert chance(own, "hit") == Fraction(13, 20)
    with pytest.raises(RulesError, match=r"used by the table attack modifiers \(row long\)"):
        columns.remove_column(own, "weapons", "length")
    own.edit([Edit("tables.attack_modifiers", "remove", "long")], "")
    columns.remove_column(own, "weapons", "length")
    assert own.document["tables"]["weapons"]["columns"].plain() == {"damage": "dice"}
    assert len(own.path.read_text().splitlines()) == len(before.splitlines())


def test_a_rename_changes_only_the_names(own):
    rows.row_form(own, "tables.weapons").submit({"name": "goblin", "cell damage": "1d4"})
    result = own.rules.resolve("attack", DUEL | {"target": "goblin"}, rolls=[10, 1])
    keep_example(own, result, DUEL | {"target": "goblin", "attacker.weapon": "sword"})
    fight = save_encounter(
        own, "fight", {"sides": {"us": ["hero"], "them": [{"like": "goblin", "count": 2}]}}
    )
    before = own.path.read_text()
    assert "hero and bandit" in rename_row(own, "tables.weapons", "sword", "sabre")[0]
    condition_form(own, "knocked_down").submit({"name": "prone"})
    creatures.creature_form(own, "goblin").submit({"name": "Imp"})
    expected = (
        before.replace("sword", "sabre").replace("knocked_down", "prone").replace("knocked down", "prone")
    )
    assert own.path.read_text() == expected.replace("goblin", "imp").replace("imp: 1d4", "goblin: 1d4")
    assert "like: imp" in fight.read_text()
    assert [one.passed for one in rulewright.load(own.path).test()] == [True]
    for _ in range(3):
        own.undo()
    assert (own.path.read_text(), "like: goblin" in fight.read_text()) == (before, True)


def test_a_house_rule_renames_a_row_of_the_base_and_what_holds_it(house):
    rename_row(house, "tables.weapons", "club", "cudgel")
    rename_row(house, "tables.weapons", "sword", "sabre")
    sheets = rulewright.load(house.path).fight({"sides": {"a": ["hero"], "b": ["goblin"]}})
    assert [
        next(one["value"] for one in sheets.sheet(who) if one["field"] == "weapon")
        for who in ("hero", "goblin")
    ] == ["sabre", "cudgel"]
    assert len(saved(house).splitlines()) <= 12


def test_a_rename_lists_the_expressions_that_it_cannot_be_sure_of(own):
    rows.new_modifier_form(own).submit(
        {"name": "edge", "cell value": "1", "cell when": "attacker.weapon.name == 'sword'"}
    )
    assert (
        "attack modifiers (row edge) still has 'sword'"
        in rename_row(own, "tables.weapons", "sword", "sabre")[-1]
    )


def test_what_the_bases_steps_name_keeps_its_name():
    blank, message = mistake(condition_form(Workbench("harp"), "parrying"), {"name": "fending"})
    assert (blank, "the action parry" in message) == ("name", True)


def test_what_is_in_use_says_who_uses_it(own):
    sword = next(row for row in grid_view(own, "tables.weapons").rows if row.id == "sword")
    with pytest.raises(RulesError, match="Sword is used by hero and bandit"):
        removal(own, "tables.weapons", sword)
    with pytest.raises(RulesError, match=r"the table criticals \(row 5-6\)"):
        remove_condition(own, "knocked_down")
    creatures.new_creature_form(own).submit({"name": "chief", "like": "goblin"})
    with pytest.raises(RulesError, match="Goblin is used by chief"):
        creatures.remove_creature(own, "goblin")
    creatures.remove_creature(own, "chief")
    tables.remove_table(own, "criticals")
    assert (list(own.program.roster), "criticals" in own.program.tables) == (
        ["hero", "bandit", "goblin"],
        False,
    )


def test_a_card_shows_what_is_worked_out_and_saves_what_is_typed(house):
    creatures.new_creature_form(house).submit({"name": "Cave troll", "like": "", "field max_hp": "30"})
    card = creatures.creature_form(house, "cave_troll")
    assert {blank.name: blank.usual for blank in card.blanks}["field hp"] == "30"
    assert mistake(card, {"field skill": "high"})[0] == "field skill"
    card.submit({"field weapon": "great_axe"})
    assert saved(house) == "roster:\n  cave_troll: {max_hp: 30, weapon: great_axe}"


def test_a_spreadsheets_headers_are_matched_on_the_form(house):
    form = creatures.roster_import_form(
        house, "beasts.csv", b"Monster,HP max,AC,Notes\nGiant Rat,2d4,11,bites\nOgre,29 (4d10),15,\n"
    )
    assert mistake(form, {"column 1": "", "column 2": "", "like": ""})[0] == "like"
    form.submit({"column 1": "max_hp", "column 2": "armour_class", "like": ""})
    assert (
        saved(house)
        == "roster:\n  giant_rat: {max_hp: 2d4, armour_class: 11}\n  ogre: {max_hp: 29, armour_class: 15}"
    )


def test_a_change_to_an_action_is_a_short_patch(house):
    form = steps.step_form(house, ATTACK, step_that(house, "Do wound"), "after")
    form.submit({"kind": "inflict", "inflict": "knocked down", "when": "damage >= 8"})
    assert saved(house).splitlines() == [
        "actions:",
        "  attack:",
        "    patch:",
        "      - after: wound",
        "        steps:",
        "          - {when: damage >= 8, inflict: knocked down, to: target}",
    ]
    # A hit with an 8; or a 20 without one, and a critical of 5 or 6.
    assert (
        chance(house, "'knocked_down' in target.conditions")
        == Fraction(12, 20) / 8 + Fraction(1, 20) * Fraction(7, 8) / 3
    )
    steps.leave_out(house, ATTACK, step_that(house, "target is knocked down"))
    assert saved(house) == ""


@pytest.mark.parametrize("is_house_rule", [True, False])
@pytest.mark.parametrize(
    ("values", "question", "expected"),
    [
        ({"kind": "let", "number": "total", "how": "+", "amount": "1d2"}, "hit", Fraction(27, 40)),
        (
            {"kind": "change", "to": "attacker", "field": "hp", "how": "-", "amount": "3"},
            "attacker.hp == 13",
            1,
        ),
        (
            {"kind": "inflict", "to": "attacker", "inflict": "5 damage; heals 1d2"},
            "attacker.hp == 13",
            Fraction(1, 2),
        ),
        ({"kind": "table", "table": "luck", "to": "attacker"}, "attacker.hp == 15", Fraction(1, 4)),
        ({"kind": "require", "say": "Too low.", "when": "die <= 5"}, "total > 0", Fraction(3, 4)),
    ],
)
def test_each_kind_of_step(house, is_house_rule, values, question, expected):
    bench = house if is_house_rule else Workbench("my-game.yaml")
    if values["kind"] == "table":
        tables.table_form(bench).submit({"name": "luck", "roll": "1d4", "rows": "1 Bad\n2-4 Good"})
    steps.step_form(bench, ATTACK, step_that(bench, "Work out total"), "after").submit(values)
    if values["kind"] == "table":
        rows.row_form(bench, "tables.luck", "1").submit({"cell inflicts": "1 damage"})
    assert (bool(saved(bench)), chance(bench, question)) == (True, expected)


def test_a_condition_gets_a_step_and_a_new_action_can_give_it(house):
    condition_form(house).submit({"name": "mending", "lasts": "fight"})
    steps.trigger_form(house, "mending", "round_end").submit({"kind": "inflict", "inflict": "heals 2"})
    steps.new_action_form(house).submit({"name": "Bless"})
    bless = Subject("actions", "bless")
    steps.step_form(house, bless, step_that(house, "tries bless", bless), "after").submit(
        {"inflict": "mending"}
    )
    assert saved(house)
    fight = rulewright.load(house.path).fight(
        {"sides": {"a": ["hero"], "b": ["bandit"]}, "inputs": {"bandit.hp": 5}}
    )
    fight.start()
    fight.do("bless", {"actor": "hero", "target": "bandit"})
    fight.next(), fight.next()
    assert next(one["value"] for one in fight.sheet("bandit") if one["field"] == "hp") == "7"


@pytest.mark.parametrize("game", GAMES)
def test_most_steps_of_each_games_attack_can_be_chosen(game):
    bench = Workbench(game)
    chosen = [one for one in steps.steps_of(bench, ATTACK) if one.can_change]
    for one in (chosen[0], chosen[len(chosen) // 2], chosen[-1]):
        steps.step_form(bench, ATTACK, step_that(bench, one.text), "after").submit(
            {"kind": "say", "say": "Ha!"}
        )
    assert len(saved(bench).splitlines()) <= 12


def test_search_finds_rows_by_their_names_and_texts():
    bench = Workbench("harp")
    assert ("weapons", "fire_bolt") in [one[:2] for one in rows_with(bench, "Fire bolt")]
    assert [one[:2] for one in rows_with(new_game(), "their feet")] == [("criticals", "5-6")]


def test_every_question_of_the_menu_can_be_asked_as_it_stands(own):
    encounter, asked = {"sides": {"us": ["hero"], "them": ["goblin"]}}, []
    form = questions_form(own.rules, encounter, own.folder, asked.append)
    for question in QUESTIONS.keys() - {"story", "exact"}:
        form.submit({"question": question, "of": "is_out(hero)"})
        run = run_for(own.rules, encounter, encounter, asked[-1])
        assert next(iter(run)) is not None
        run.cancel()


def test_a_side_is_renamed_with_its_tactics(own):
    encounters = [{"sides": {"us": ["hero"], "them": ["goblin", "bandit"]}}]
    tactics_form(own.rules, encounters[-1], "us", encounters.append).submit(
        {"us.target": "the one with the lowest hp"}
    )
    side_form(encounters[-1], "us", encounters.append).submit({"name": "The party"})
    assert encounters[-1] == {
        "sides": {"the_party": ["hero"], "them": ["goblin", "bandit"]},
        "tactics": {"the_party": {"target": {"lowest": "option.hp"}}},
    }


def test_a_creature_begins_with_a_shield_that_soaks_one_blow(house):
    condition_form(house).submit({"name": "shielded", "lasts": "fight"})
    soak = steps.trigger_form(house, "shielded", "about_to_be_harmed")
    soak.submit({"kind": "let", "number": "damage", "how": "=", "amount": "0"})
    creatures.creature_form(house, "bandit").submit({"conditions": "shielded"})
    # A critical's own damage is soaked too, until the shield is made to splinter.
    assert chance(house, "target.hp < 14") == 0
    trigger = Subject("conditions", "shielded", "about_to_be_harmed")
    steps.step_form(house, trigger, step_that(house, "damage", trigger), "after").submit(
        {"kind": "remove", "remove": "shielded"}
    )
    assert (bool(saved(house)), chance(house, "target.hp < 14")) == (True, Fraction(1, 20) * Fraction(4, 6))


def test_a_modifier_can_always_add_a_columns_value(house):
    columns.new_column_form(house, "weapons").submit({"name": "keen"})
    rows.row_form(house, "tables.weapons", "sword").submit({"cell keen": "3"})
    form = rows.new_modifier_form(house)
    words = next(blank.phrases.words for blank in form.blanks if blank.name == "cell value")
    assert words["attacker.weapon.keen"] == "the attacker’s weapon’s keen"
    form.submit({"name": "edge", "cell value": "attacker.weapon.keen", "cell when": "true"})
    assert chance(house, "hit") == Fraction(15, 20)
    told = [article for article in handout(Contents(house.rules)) if article.name == "Weapons"]
    assert ([row.cells for row in told[0].rows], "column keen is new" in told[0].facts[0]) == (
        [["sword, keen", "0", "3"]],
        True,
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_new_action_is_used_in_fights_in_every_game(game):
    bench = Workbench(game)
    steps.new_action_form(bench).submit({"name": "smite"})
    smite = Subject("actions", "smite")
    steps.step_form(bench, smite, step_that(bench, "smite", smite), "after").submit({"inflict": "900 damage"})
    before = saved(bench)
    use_form(bench, "smite").submit({"when": "this_round >= 1"})
    first, second = list(bench.program.roster)[:2]
    played = (
        bench.rules.lab({"sides": {"a": [first, first], "b": [second, second]}}, seed=1)
        .simulate(5, tally=True)
        .result()
        .as_dict()
    )
    assert (bool(saved(bench)), "smite" in str(played["tally"]["choices"]["special"])) == (True, True)
    stop_using(bench, "smite")
    assert saved(bench) == before


def test_rows_that_leave_a_gap_are_told_in_the_forms_own_terms(own):
    assert mistake(tables.table_form(own), {"name": "x", "rows": "1-2 Low\n5-6 High"}) == (
        "rows",
        "No line is for 3-4. Add one, or widen another.",
    )


@pytest.mark.parametrize("game", [*GAMES, "d20", "2d6", "percentile"])
def test_soaking_more_than_the_damage_heals_nobody(game):
    bench = Workbench(game) if game in GAMES else new_game(game)
    condition_form(bench).submit({"name": "stoneskin"})
    soak = steps.trigger_form(bench, "stoneskin", "about_to_be_harmed")
    soak.submit({"kind": "let", "number": "damage", "how": "-", "amount": "50"})
    name, field = next(iter(bench.program.roster)), bench.program.health.field
    fight = bench.rules.fight({"sides": {"a": [{"like": name, "name": "one", field: 3}], "b": [name]}})
    fight.set("one", apply=["stoneskin"])
    fight.hurt("one", 1)
    assert next(one["value"] for one in fight.sheet("one") if one["field"] == field) == "3"


@pytest.mark.parametrize(
    ("game", "stunned"), [("harp", {"stun": 50}), ("bhakashal", {"conditions": ["stunned"]})]
)
def test_the_stunned_use_no_special_move(game, stunned):
    bench = Workbench(game)
    steps.new_action_form(bench).submit({"name": "smite"})
    use_form(bench, "smite").submit()
    first, second = list(bench.program.roster)[:2]
    taken = []
    for more in ({}, stunned):
        fight = bench.rules.fight({"sides": {"a": [{"like": first, "name": "one", **more}], "b": [second]}})
        taken.append(fight.do(bench.program.fight.turn, {"actor": "one"}).choices["special"])
    assert taken == [["smite"], ["as_usual"]]


def test_a_roll_gets_other_dice_and_keeps_its_modifiers(house):
    steps.step_form(house, ATTACK, step_that(house, "Roll 1d20"), "replace").submit({"roll": "2d10"})
    # 2d10 makes 9 or more in 72 ways, and 8 or more in 79.
    assert (chance(house, "hit"), chance(house, "hit", plus=["higher_ground"])) == (
        Fraction(72, 100),
        Fraction(79, 100),
    )
    assert len(saved(house).splitlines()) == 6


def test_a_creature_of_the_base_keeps_its_text_when_it_is_renamed():
    bench = Workbench("harp")
    about = bench.program.roster["ogre"].about
    notes = creatures.creature_form(bench, "ogre").submit({"name": "troll"}).notes
    assert (bench.program.roster["troll"].about, "still ask for ogre" in notes[-1]) == (about, True)
