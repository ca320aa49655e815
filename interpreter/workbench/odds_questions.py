"""What can be asked of an action, in plain words."""

from collections.abc import Callable

from ..authoring.samples import OddsQuestion
from ..documents.nodes import Node
from ..errors import RulesError
from ..inputs.queries import Query
from ..language.program import Program
from ..language.types import BOOL, COMBATANT
from ..spelling import spaced, titled
from .forms import Form, Values, picker
from .mistakes import about_blank
from .phrases import ANY_EXPRESSION, BLANK, Phrases, plain_conditions, shown_conditions, subject, tests_of


def askable(program: Program, action: str) -> Phrases:
    routine, words = program.actions[action], {}
    people = [one.name for one in routine.inputs if one.type == COMBATANT]
    people.sort(key=lambda name: name != "target")
    for name, output in routine.outputs.items():
        if name == "hit" and output.type == BOOL:
            words[name] = "it hits"
        elif "miss" in (output.type.words or ()) and "hit" not in routine.outputs:
            misses = [word for word in output.type.words or () if word in ("miss", "fumble")]
            words[f"{name} != 'miss'" if len(misses) == 1 else f"{name} not in {misses}"] = "it hits"
    words |= {
        f"is_out({who})": f"{subject(who)} falls" for who in people if program.fight and program.fight.out
    }
    words |= {name: f"the {spaced(name)}" for name in routine.outputs if name not in words}
    for who in people:
        for condition in shown_conditions(program):
            words[f"'{condition}' in {who}.conditions"] = f"{subject(who)} ends up {spaced(condition)}"
    for who in people:
        fields = sorted((one for one in program.sheet if not one.is_quiet), key=lambda one: not one.shown)
        words |= {f"{who}.{one.name}": f"{subject(who)}’s {spaced(one.name)} afterwards" for one in fields}
    for name, output in routine.outputs.items():
        words = words | {key: text for key, text in tests_of(program, name, output.type) if key not in words}
    return Phrases(words | ANY_EXPRESSION, "\n", "everything that the action gives")


def sheet_changes(program: Program, action: str) -> Phrases:
    """What may be different about someone, for one try of an action."""
    words = {}
    for who in (one.name for one in program.actions[action].inputs if one.type == COMBATANT):
        for one in program.sheet:
            if not (one.is_formula or one.is_quiet):
                words[f"{who}.{one.name}=…"] = f"{subject(who)}’s {spaced(one.name)} is …"
        for name in plain_conditions(program):
            words[f"{who}.conditions={name}"] = f"{subject(who)} is {spaced(name)}"
    return Phrases(
        words | {BLANK: "something else, as in target.level=3: …"}, "\n", "everyone is as their sheet says"
    )


def question_form(program: Program, question: OddsQuestion, take: Callable[[OddsQuestion], None]) -> Form:
    def save(values: Values, is_sure: bool) -> None:
        asked = [line.strip() for line in values["of"].splitlines()]
        try:
            for text in asked:
                Query(program, Node(text), program.actions[question.action])
        except RulesError as error:
            raise about_blank(error, "of") from None
        take(question._replace(of=asked))

    blank = picker("of", "The chances of", askable(program, question.action), "\n".join(question.of))
    return Form(titled(question.action), [blank], save, verb="Ask")
