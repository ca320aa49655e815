"""The lab's questions as one form, and the run that each answer to it asks for."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..authoring.samples import encounters_for
from ..errors import RulesError
from ..inputs.encounter import Encounter
from ..lab.progress import Run
from ..lab.sampling import Sampling
from ..lab.sweeps import ALL
from ..lab.tactics_to_try import names_of
from ..language.choices import choices_of
from ..language.scalars import read_whole
from ..language.types import COMBATANT, INT
from ..ruleset import Ruleset
from ..spelling import spaced, winning
from .encounters import Plain, count_of, name_of, playable
from .forms import Blank, Form, Values, filled, menu, only_for, picker
from .mistakes import wrong
from .phrases import ANY_EXPRESSION, Phrases, shown_conditions
from .row_forms import modifier_tables

SEED = 1
FIGHTS = 2_000
AGAIN = "this fight again"
QUESTIONS = {
    "wins": "Who wins?",
    "fair": "How many of these make a fair fight?",
    "best": "How should this side play?",
    "day": "Will they last these fights?",
    "all": "Which of these weapons is best?",
    "vary": "What if this number changed?",
    "of": "How often does a fight end like this?",
    "rank": "Which option of this choice is best?",
    "tally": "Which rows come up, and who does the damage?",
    "matters": "Which numbers matter?",
    "exact": "What are the exact chances?",
    "story": "What happens in one fight?",
}


def questions_form(rules: Ruleset, encounter: Plain, folder: Path, take: Callable[[Values], None]) -> Form:
    program = rules.program
    sides = {side: members for side, members in encounter.get("sides", {}).items() if members}
    members = list(dict.fromkeys(name_of(member) for own in sides.values() for member in own))
    foes_first = [*dict.fromkeys(name_of(member) for own in reversed(sides.values()) for member in own)]
    fields = [one for one in program.sheet if not (one.is_formula or one.is_quiet)]
    listed = sorted(
        (
            one
            for one in fields
            if one.type.kind == "row" or one.type.words or one.type.innermost.kind == "row"
        ),
        key=lambda one: "weapon" not in one.name,
    )
    numbers = {
        f"{who}.{one.name}": f"{spaced(who)}’s {spaced(one.name)}"
        for who in members
        for one in sorted(fields, key=lambda one: not one.required)
        if one.type.is_numeric
    }
    numbers |= {f"{who}.count": f"the number of {spaced(who)}" for who in members}
    numbers |= {name: spaced(name) for name, one in program.constants.items() if one.type.is_numeric}
    numbers |= {
        f"{table}.{row.name}": f"the modifier {spaced(row.name)}"
        for table in modifier_tables(program)
        for row in program.tables[table].rows
    }
    later = {AGAIN: AGAIN} | {str(file): file.stem for file in encounters_for(rules, folder)}
    rests = {"": "nothing"} | {
        name: spaced(name)
        for name, one in sorted(program.actions.items(), key=lambda entry: entry[0] != "rest")
        if not one.internal and [field.type for field in one.inputs if field.required] == [COMBATANT]
    }
    aims = {
        "50%": "half the time",
        "80%": "4 times in 5",
        "95%": "19 times in 20",
        "20%": "1 time in 5",
    }
    first = spaced(next(iter(sides), "the first side"))
    blanks = [
        menu("question", "Question", QUESTIONS),
        only_for(menu("many", "How many of", foes_first), "question", "fair"),
        only_for(menu("aim", f"So that {winning(first)}", aims), "question", "fair"),
        only_for(menu("side", "Side", sides.keys()), "question", "best", "rank"),
        only_for(menu("choice", "Choice", choices_of(program).keys()), "question", "rank"),
        only_for(
            picker("later", f"Then {first} goes on to", Phrases(later, "\n", "no more fights"), AGAIN),
            "question",
            "day",
        ),
        only_for(menu("rest", "Between fights, each does", rests), "question", "day"),
        only_for(menu("who", "For", members), "question", "all"),
        only_for(menu("field", "Try every", [one.name for one in listed]), "question", "all"),
        only_for(menu("number", "Number", numbers), "question", "vary"),
        only_for(Blank("low", "From", usual="a little less than now"), "question", "vary"),
        only_for(Blank("high", "To", usual="a little more than now"), "question", "vary"),
        only_for(picker("of", "At its end", endings(rules, encounter)), "question", "of"),
        only_for(Blank("fight", "Which fight", "1"), "question", "story"),
    ]
    return Form("", blanks, lambda values, _: take(values), verb="Ask")


def asked_about(form: Form, values: Values) -> str:
    """What is varied or counted, in words."""
    blanks = {blank.name: blank for blank in form.blanks}
    if values["question"] == "of" and (phrases := blanks["of"].phrases):
        return phrases.said(values["of"])
    if values["question"] == "all":
        return f"{spaced(values['who'])}’s {spaced(values['field'])}"
    return blanks["number"].options.get(values["number"], "")


def endings(rules: Ruleset, encounter: Plain) -> Phrases:
    people: list[str] = []
    with suppress(RulesError):
        people = list(rules.fight(playable(encounter, rules.program)).status().combatants)
    words = {f"is_out({who})": f"{spaced(who)} has fallen" for who in people}
    words |= {"this_round >= …": "it has taken … rounds or more"}
    for who in people:
        words |= {
            f"'{name}' in {who}.conditions": f"{spaced(who)} is {spaced(name)}"
            for name in shown_conditions(rules.program)
        }
        fields = [one.name for one in rules.program.sheet if one.type == INT and one.shown]
        words |= {f"{who}.{name} <= …": f"{spaced(who)}’s {spaced(name)} is at most …" for name in fields}
    return Phrases(words | ANY_EXPRESSION, " and ", "choose something")


def run_for(rules: Ruleset, fight: Path | Plain, encounter: Plain, values: Values) -> Run[Any]:
    """`fight` is the encounter as it is played."""
    lab, question = rules.lab(fight, seed=SEED), values["question"]
    match question:
        case "fair":
            return lab.fair(f"{values['many']}.count", fights=FIGHTS // 2, wins=values["aim"])
        case "best":
            return lab.best(values["side"], FIGHTS // 2)
        case "rank":
            return lab.rank(f"{values['side']}.{filled(values, 'choice', 'a choice')}", FIGHTS)
        case "matters":
            return lab.matters()
        case "day":
            later = filled(values, "later", "at least one more fight").splitlines()
            day = lab.then(
                *(fight if one == AGAIN else Path(one) for one in later), between=values["rest"] or None
            )
            return day.compare(FIGHTS // 2)
        case "all":
            return lab.compare(
                FIGHTS // 5, vary={f"{values['who']}.{filled(values, 'field', 'a field')}": ALL}
            )
        case "vary":
            return lab.compare(
                FIGHTS // 2, vary={values["number"]: _numbers(rules, fight, encounter, values)}
            )
    asked = [filled(values, "of", "an ending")] if question == "of" else None
    return lab.compare(FIGHTS, of=asked, tally=question == "tally", exact=question == "exact")


def _numbers(rules: Ruleset, fight: Path | Plain, encounter: Plain, values: Values) -> list[int]:
    """At most nine, evenly spread."""
    now = _value_now(rules, fight, encounter, values["number"])
    step = max(1, abs(now) // 8)
    ends = []
    for name, usual in (
        ("low", max(now - 2 * step, 1) if now > 0 else now - 2 * step),
        ("high", now + 3 * step),
    ):
        if (number := read_whole(values[name] or str(usual))) is None:
            raise wrong(name, "Give a whole number.")
        ends.append(number)
    low, high = sorted(ends)
    return list(range(low, high + 1, max(1, -(-(high - low) // 8))))


def _value_now(rules: Ruleset, fight: Path | Plain, encounter: Plain, name: str) -> int:
    program, (who, _, field) = rules.program, name.partition(".")
    if not field:
        value = program.constants[name].value
    elif who in program.tables:
        value = next(row for row in rules.source.document["tables"][who]["rows"].items if row.key == field)[
            "cells"
        ]["value"].plain()
    elif field == "count":
        value = next(
            count_of(one) for own in encounter["sides"].values() for one in own if name_of(one) == who
        )
    else:
        world = Sampling(rules, Encounter.read(fight), None, SEED, 1).field()
        value = next(
            (one.values[program.sheet.by_name[field].slot] for one in world.everyone if who in names_of(one)),
            0,
        )
    return int(value) if isinstance(value, int | Fraction) else 1
