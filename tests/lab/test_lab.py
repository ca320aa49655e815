"""Questions about whole fights. Expected figures are worked out by hand from games with one die in them."""

import csv
import tracemalloc
from fractions import Fraction
from pathlib import Path

import pytest
from support import ROOT, copy_skirmish, failure, rules, write, write_rules

import interpreter as rulewright

PAIR = {"sides": {"first": [{"name": "a"}], "second": [{"name": "b"}]}}
# `a` has one throw of a d100, and wins on `needed` plus its stance's edge or less. Or else it falls.
ONE_THROW = """
    constants:
      needed: {value: 50, basis: invented}
      unread: 3
      harmless: 5
      sides_of_die: 100
    sheet: {hp: {type: int, default: 1, show: true}}
    tables:
      stances: {columns: {edge: int}, rows: {%s}}
    actions:
      throw:
        inputs: {actor: combatant}
        steps:
          - {choose: stance, from: stances}
          - each: spare
            in: range(%s)
            do: [{roll: {waste: 1d2}}]
          - roll: {die: 1d(sides_of_die)}
          - let: {loser: "foes(actor)[0] if die <= needed + stance.edge + harmless * 0 else actor"}
          - set: {loser.hp: 0}
    fight: {turn: throw, out: self.hp <= 0}
"""


def one_throw(edges=(0,), *, apart=False):
    """With `apart`, each stance reads other dice, as options do that send a fight different ways."""
    rows = ", ".join(f"s{number}: [{edge}]" for number, edge in enumerate(edges))
    spare = "order[stance.key]" if apart else "0"
    order = ", ".join(f"s{number}: {number}" for number in range(len(edges)))
    text = (ONE_THROW % (rows, spare)).replace("tables:", f"tables:\n      order: {{rows: {{{order}}}}}")
    return rules(text)


def house_rule(text, name="house"):
    return rules(f"extends: rules.yaml\n{text}", name)


def covers(interval, truth):
    return interval[0] <= truth <= interval[1]


@pytest.fixture
def skirmish():
    copy_skirmish()
    return rulewright.load("skirmish.yaml")


@pytest.fixture
def no_fights(monkeypatch):
    monkeypatch.setattr("interpreter.lab.fight_runner.FightRunner.play", None)


def test_an_ordinary_duel_is_solved(skirmish):
    """The figure is from a solver that was written by hand for this one duel."""
    result = skirmish.simulate({"sides": {"a": ["veteran"], "b": ["thug"]}}, exact=True)
    assert result.wins["a"] == pytest.approx(0.98070675807, abs=1e-10)


def test_a_duel_out_of_reach_is_refused_early_with_the_offer_to_sample(cli):
    told = cli("simulate -r bhakashal --side a=roluk --side b=jaguar --exact", 1).err
    assert "would pass the limit" in told
    assert "leave out --exact" in told


def test_an_exact_fight_knows_a_field_that_is_overwritten_from_one_that_is_left():
    """A 1 sets the mark to 0, which it is at first. The fight ends on a 3, with a 2 last in half of the rest."""
    made = rules("""
        sheet: {mark: {type: int, default: 0}, done: {type: bool, default: false}}
        actions:
          act:
            inputs: {actor: combatant}
            steps:
              - require: actor.name == 'a'
              - roll: {die: 1d3}
              - {when: die < 3, set: {actor.mark: die - 1}}
              - {when: die == 3, set: {actor.done: true}}
        fight: {turn: act, out: self.done}
    """)
    assert made.simulate(PAIR, exact=True).combatants["a"].means["mark"] == pytest.approx(2 / 3 / 2)


@pytest.mark.parametrize("exact", [True, False])
def test_any_expression_can_be_asked_of_the_end(exact):
    asked = ["a.hp - b.hp", "winner", "this_round", "[who.name for who in everyone if is_out(who)]"]
    found = one_throw([20]).lab(PAIR, seed=1).simulate(2_000, of=asked, exact=exact).result().outputs
    shares = {text: {str(one.value): one.p for one in found[text]} for text in asked}
    seven_in_ten = [pytest.approx(share, abs=1e-9 if exact else 0.04) for share in (0.3, 0.7)]
    assert shares["a.hp - b.hp"] == dict(zip(("-1", "1"), seven_in_ten, strict=True))
    assert shares["winner"] == dict(zip(("second", "first"), seven_in_ten, strict=True))
    assert shares[asked[3]] == dict(zip(("['a']", "['b']"), seven_in_ten, strict=True))
    assert shares["this_round"] == {"1": pytest.approx(1)}


def test_the_winner_of_a_draw_is_null():
    made = rules("actions: {wait: {inputs: {actor: combatant}}}\nfight: {turn: wait, out: 'true'}")
    assert made.lab(PAIR).simulate(3, of="winner").result().as_dict()["outputs"]["winner"][0]["value"] is None


TWO_BLOWS = """
    sheet: {hp: {type: int, default: 5, show: true}}
    tables:
      force: {rows: {1: light, 2: heavy}}
      effects:
        roll: 1d1
        inputs: {target: combatant}
        rows: {1: {steps: [{apply: dazed, to: target}]}}
    conditions:
      dazed: {}
      hurt: {while: self.hp < 5}
    actions:
      wound:
        inputs: {target: combatant, amount: int}
        steps: [{change: {target.hp: -amount}}]
      blow:
        inputs: {striker: combatant, target: combatant, strength: int}
        steps:
          - let: {kind: "force[strength]"}
          - if: kind == 'light'
            then: [{roll: {effect: effects}}, {run: effect, pass: [target]}]
          - {call: wound, pass: [target], with: {amount: 3}}
      act:
        inputs: {actor: combatant}
        steps:
          - {choose: target, from: foes(actor)}
          - each: strength
            in: [1, 2]
            do: [{call: blow, with: {striker: actor}, pass: [target, strength]}]
          - require: actor.name == 'b'
    fight: {turn: act, out: self.hp <= 0}
"""


def test_a_tally_counts_a_row_once_and_blames_only_the_last_blow_and_no_refused_turn():
    assert rules(TWO_BLOWS).lab(PAIR).simulate(4, tally=True).result().tally == {
        "rows": {"force": {"1": 1, "2": 1}, "effects": {"1": 1}},
        "choices": {"target": {"a": 1}},
        "conditions": {"dazed": 1, "hurt": 1},
        "last_blows": {"force": {"2": 1}},
        "changes": {"b": {"hp": -6}},
    }


def test_a_tally_agrees_with_the_stories_of_its_fights(skirmish):
    entries = [entry for n in range(1, 31) for entry in skirmish.replay("ambush.yaml", n, seed=4).trace]
    tally = skirmish.lab("ambush.yaml", seed=4).simulate(30, tally=True).result().tally
    for table in ("outcome", "criticals"):
        rows = [entry.row for entry in entries if entry.table == table]
        assert tally["rows"][table] == pytest.approx({row: rows.count(row) / 30 for row in rows})


def test_the_best_option_is_found_with_a_third_of_the_fights():
    found = one_throw([*range(-18, 1), 10], apart=True).lab(PAIR, seed=1).rank("a.stance", 3_000).result()
    assert (found.ranking[0].option, found.ranking[0].fights, found.side) == ("s19", 3_000, "first")
    assert found.fights == sum(one.fights for one in found.ranking) < 20 * 3_000 / 3


def test_options_that_the_rules_do_not_list_are_found_by_playing(skirmish):
    found = skirmish.lab("ambush.yaml", seed=1).rank("veteran.target", 50).result()
    assert sorted(one.option for one in found.ranking if "thug" in one.option) == ["thug_1", "thug_2"]


def test_a_ranking_does_not_flatter_the_best_of_equals():
    made = one_throw([0] * 8, apart=True)
    runs = [made.lab(PAIR, seed=seed).rank("a.stance", 100).result().ranking for seed in range(100)]
    assert 90 <= sum(all(covers(one.interval, 0.5) for one in ranking) for ranking in runs) < 100


@pytest.mark.parametrize("edge", [0, 45])
def test_intervals_cover_the_exact_answer_though_the_run_stops_when_they_are_narrow(edge):
    made = one_throw([edge])
    runs = [made.lab(PAIR, seed=seed).simulate(within="5%").result() for seed in range(200)]
    assert 181 <= sum(covers(one.intervals["wins"]["first"], 0.5 + edge / 100) for one in runs) <= 198
    assert all(high - low <= 0.1 for one in runs for low, high in one.intervals["wins"].values())


def test_a_differences_interval_covers_the_exact_one():
    made, house = one_throw(), house_rule("constants: {needed: 60}")
    runs = [made.lab(PAIR, seed=seed).compare(against=[house], within=0.04).result() for seed in range(200)]
    differences = [one.differences["house"][()]["first"] for one in runs]
    assert 182 <= sum(covers(one.interval, 0.1) for one in differences) <= 198
    assert sum(one.verdict == "real" for one in differences) >= 196  # a lead of 2.5 margins is seldom missed
    # Unpaired, each would need (0.25 + 0.24) * (1.96 / 0.04) ** 2 = 1,176.
    assert max(one.answers["house"][()].fights for one in runs) <= 400


def test_several_rulesets_each_get_a_difference_and_a_verdict(cli):
    one_throw()
    write("pair.yaml", "format: 1\nruleset: rules.yaml\nsides: {first: [{name: a}], second: [{name: b}]}")
    house_rule("constants: {needed: 30}", "harder")
    house_rule("constants: {harmless: 6}", "same")
    line = "simulate pair.yaml --against harder.yaml --against same.yaml --seed 1"
    document = cli(f"{line} --exact --json").json
    assert document["difference"]["first"] == {
        "mean": pytest.approx(-0.2),
        "interval": None,
        "verdict": "real",
    }
    assert [(one["ruleset"], one["difference"]["first"]["mean"]) for one in document["others"]] == [
        ("same", 0)
    ]
    told = cli(f"{line} -n 300").out
    assert "points less. That is real, not luck." in told
    assert "Under same, any difference could be luck" in told


def test_a_constant_and_a_cell_make_a_grid(cli):
    one_throw()
    line = "simulate -r rules.yaml pair.yaml --vary needed=10,20 --vary stances.s0.edge=1..3 --exact"
    write("pair.yaml", "format: 1\nsides: {first: [{name: a}], second: [{name: b}]}")
    document = cli(f"{line} --json --html grid.html").json
    assert (document["vary"], document["sweep"][0]["vary"]) == ("needed", "stances.s0.edge")
    for row in document["sweep"]:
        shares = [(row["value"] + edge) / 100 for edge in (1, 2, 3)]
        assert [cell["wins"]["first"] for cell in row["sweep"]] == pytest.approx(shares)
    assert '<td style="--heat: 23%">23.00%</td>' in Path("grid.html").read_text()


def test_odds_vary_a_constant_a_cell_and_a_row_of_one_value(skirmish):
    def means(**vary):
        inputs = {"attacker": "veteran", "target": "thug", "rear": True}
        found = skirmish.compare_odds("attack", inputs, vary=vary, of=["total", "result == 'miss'"]).result()
        return [
            [sum(one.p * one.value for one in chances) for chances in odds.outputs.values()]
            for odds in found.answers["skirmish"].values()
        ]

    assert means(rear_bonus="0..1") == [
        [Fraction(39, 2), Fraction(5, 20)],
        [Fraction(41, 2), Fraction(4, 20)],
    ]
    assert means(**{"outcome.15 to 19": ["miss"]})[0][1] == Fraction(8, 20)
    assert skirmish.program.constants["rear_bonus"].value == 2


def test_a_combatant_wins_over_a_table_of_its_name():
    made = one_throw()
    sides = {"sides": {"first": [{"name": "stances"}], "second": [{"name": "b"}]}}
    found = made.lab(sides).compare(vary={"stances.hp": [0]}, exact=True).result()
    assert found.answers["rules"]["0",].wins["second"] == 1


def test_constants_are_ranked_by_their_effect():
    found = one_throw().lab(PAIR, seed=1).matters(3_000).result()
    truths = {"needed": 0.55 - 0.45, "sides_of_die": 50 / 110 - 50 / 90, "harmless": 0}
    assert all(covers(one.interval, truths[one.name]) for one in found.matters)
    assert (found.matters[-1].name, found.matters[-1].effect, found.unread) == ("harmless", 0, ["unread"])
    assert [(one.basis, one.low, one.high) for one in found.matters if one.name == "needed"] == [
        ("invented", 45, 55)
    ]


def test_a_constant_is_seen_wherever_it_is_read_and_moved_only_where_it_can_be():
    made = rules("""
        constants: {in_default: 1, in_cell: 1, in_formula: 1, divisor: 1, key: 1}
        sheet:
          hp: {type: int, default: 1}
          base: {type: int, default_from: in_default}
          skill: {type: int, formula: "self.base + in_formula + gear['rod'].bonus"}
        tables:
          gear: {columns: {bonus: {type: int, default_from: in_cell}}, rows: {rod: {}}}
          only: {rows: {1: 0}}
        actions:
          act:
            inputs: {actor: combatant}
            steps:
              - roll: {die: 1d10}
              - let: {loser: "foes(actor)[0] if die <= actor.skill // divisor + only[key] else actor"}
              - set: {loser.hp: 0}
        fight: {turn: act, out: self.hp <= 0}
    """)
    found = made.lab(PAIR, seed=2).matters(1_000).result()
    truths = {"in_default": 0.2, "in_cell": 0.2, "in_formula": 0.2, "divisor": -0.2}
    assert {one.name for one in found.matters if covers(one.interval, truths[one.name])} == truths.keys()
    assert list(found.fixed) == ["key"]


def test_each_fight_gets_a_line_and_text_stays_text(cli):
    write_rules("""
        sheet: {motto: {type: text, default: "=1+1", show: true}, share: {type: number, default: 3/4, show: true}}
        actions: {wait: {inputs: {actor: combatant}}}
        fight: {turn: wait, out: "self.name == 'b'"}
    """)
    write("pair.yaml", "format: 1\nruleset: rules.yaml\nsides: {'@home': [{name: a}], away: [{name: b}]}")
    for _ in range(2):
        cli("simulate pair.yaml -n 3 --each fights.csv --of '-1' --of 'a.share / 3' --of 'is_out(b)'")
    header, *lines = csv.reader(Path("fights.csv").read_text(encoding="utf-8-sig").splitlines())
    assert header[:5] + header[7:] == [
        "fight",
        "winner",
        "rounds",
        "a.motto",
        "a.share",
        "'-1",
        "a.share / 3",
        "is_out(b)",
    ]
    assert lines == [[str(n), "'@home", "0", *["'=1+1", "0.75"] * 2, "-1", "0.25", "TRUE"] for n in (1, 2, 3)]


def test_lines_never_take_the_place_of_a_table(cli, skirmish, no_fights):
    write("weapons.csv", "key,damage\nclub,1d4\n")
    assert "left as it is" in cli("simulate ambush.yaml --each weapons.csv", 1).err
    assert Path("weapons.csv").read_text() == "key,damage\nclub,1d4\n"


def test_memory_does_not_grow_with_the_lines(skirmish):
    def peak(fights):
        tracemalloc.start()
        lab.simulate(fights, each="fights.csv", of="a.hp", tally=True).result()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    lab = one_throw().lab(PAIR, seed=1)
    peak(3_000)  # which fills Python's own lists of spare objects
    assert peak(5_000) < peak(500) + 30_000


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--of veterun.hp", "Did you mean 'veteran'"),
        ("--of \"winner == 'wach'\"", "watch"),
        ("--of 'veteran.hp + winner'", "can't join"),
        ("--rank veteran.targt", "Did you mean 'target'"),
        ("--rank target", "Say whose choice"),
        ("--rank veteran.target --tally", "Leave out --tally"),
        ("--vary rear_bonsu=1..2", "Did you mean 'rear_bonus'"),
        ("--vary rear_bonus=1,2,lots", "lots"),
        ("--vary weapons.swrod.damage=1d6", "Did you mean 'sword'"),
        ("--vary weapons.sword=1d6", "no cell"),
        ("--vary thug.count=1,2,0", "from 1 up"),
        ("--vary thug.count=1..30 --vary rear_bonus=1..30", "400 points"),
        ("--vary thug.count=1 --vary rear_bonus=1 --vary thug.skill=1", "At most two"),
        ("--within 1", "as in 1%"),
        ("--exact --tally", "plays no fights"),
    ],
)
def test_a_wrong_question_is_refused_before_any_fight(cli, skirmish, no_fights, options, told):
    assert told in cli(f"simulate ambush.yaml {options}", 2).err


def test_a_side_that_is_not_there_is_not_asked_about(cli, skirmish, no_fights):
    assert "no side 'party'" in cli("simulate ambush.yaml --of \"veteran.side == 'party'\"", 2).err


def test_an_expression_that_fails_in_a_fight_is_blamed_and_not_the_rules(cli, skirmish):
    told = cli("simulate ambush.yaml --of 'veteran.hp // 0' --seed 1", 2).err
    assert told.startswith("'veteran.hp // 0' can't be worked out. This divides by zero.")


QUESTIONS = {
    "simulate": lambda lab, n: lab.simulate(n, of="veteran.hp", tally=True),
    "compare": lambda lab, n: lab.compare(
        n, against=[rulewright.load("bloodier.yaml")], vary={"thug.count": "1,2"}
    ),
    "within": lambda lab, n: lab.simulate(n, within=1 / n**0.5),
    "rank": lambda lab, n: lab.rank("veteran.target", n),
    "matters": lambda lab, n: lab.matters(n),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_has_one_answer_with_any_number_of_jobs(skirmish, question, monkeypatch):
    monkeypatch.setattr("interpreter.lab.workers.SHORT_RUN", 0.02)
    one, *others = (
        QUESTIONS[question](skirmish.lab("ambush.yaml", seed=1, jobs=jobs), 230).result()
        for jobs in (1, 3, None)
    )
    assert others == [one, one]


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_gives_partial_answers_and_can_be_cancelled(skirmish, question):
    run, answers = QUESTIONS[question](skirmish.lab("ambush.yaml", seed=1), 10**6), []
    for answer in run:
        answers.append(answer)
        run.cancel()
    assert answers[0] == answers[-1] == run.result()
    assert answers[0].interrupted and answers[0].as_dict()


def test_work_that_is_cancelled_before_any_answer_says_so(skirmish, monkeypatch):
    run = skirmish.lab({"sides": {"a": ["veteran"], "b": ["thug"]}}).simulate(exact=True)
    monkeypatch.setattr(run, "is_cancelled", lambda: True)
    with pytest.raises(rulewright.Cancelled):
        run.result()


def test_odds_can_be_asked_of_an_actions_own_names_and_of_choices():
    made = rules("""
        actions:
          pick: {steps: [{choose: prize, from: ['cup', 'ring']}]}
          act:
            steps:
              - roll: {die: 1d4}
              - {when: die == 4, call: pick}
              - {when: die == 1, let: {rare: 1}}
    """)
    found = made.odds("act", of=["die > 1", "prize"], choices={"prize": "ring"}).as_dict()["outputs"]
    assert found["die > 1"][1] == {"value": True, "p": "3/4"}
    assert found["prize"] == [{"value": None, "p": "3/4"}, {"value": "ring", "p": "1/4"}]
    assert [one.value for one in made.odds("act", of="prize", samples=50, seed=1).outputs["prize"]] == [
        None,
        "cup",
    ]
    assert "known only inside the action" in failure(made.odds, "act", of="rare")


def test_a_field_that_may_be_null_has_a_mean_and_none_prints_as_minus_zero(cli):
    courtyard = ROOT / "examples/bhakashal-courtyard.yaml"
    assert "mean hp" in cli(f"simulate {courtyard} -n 20").out
    write_rules("""
        sheet: {hp: {type: number, default: 0}}
        actions: {act: {inputs: {actor: combatant}, steps: [{set: {actor.hp: -1 / 1000}}]}}
        fight: {turn: act, out: self.hp < 0}
    """)
    write("pair.yaml", "format: 1\nruleset: rules.yaml\nsides: {first: [{name: a}], second: [{name: b}]}")
    assert "-0.0" not in cli("simulate pair.yaml -n 2 --of a.hp").out


@pytest.mark.parametrize(
    "question", ["--rank veteran.target", "--matters", "--tally --against bloodier.yaml"]
)
def test_each_answer_draws_as_a_chart(cli, skirmish, question):
    write(
        "rear.yaml",
        "format: 1\nname: rear\nextends: skirmish.yaml\nconditions: {keen: {while: true, modifiers: {skill: rear_bonus}}}",
    )
    cli(f"simulate ambush.yaml -r rear.yaml -n 20 {question} --html page.html")
    assert 'class="interval"' in Path("page.html").read_text()
