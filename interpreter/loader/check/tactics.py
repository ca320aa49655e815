"""Reading tactics: a game's own, an encounter's, or those of `prefer`."""

from collections.abc import Callable, Iterable

from ...documents.nodes import Node
from ...errors import RulesError
from ...language.choices import choices_of
from ...language.expressions import Expr
from ...language.program import SELF_SLOT, Field, Program
from ...language.scalars import read_whole
from ...language.steps import Choose
from ...language.tactics import (
    EVERYONE,
    Case,
    First,
    Preferring,
    Scoring,
    Tactic,
    Tactics,
    View,
    game_default,
)
from ...language.types import NUMBER
from ...spelling import find, offer
from .bodies import SELF
from .context import Context
from .data import listed, pick
from .expressions import expression, truth
from .scope import Scope


def read_tactics(program: Program, written: Node, whom: Iterable[str]) -> Tactics:
    """`whom` are the names and sides that are here. Any roster entry may be named too, since one may join."""
    tactics: Tactics = {}
    choices = choices_of(program) if written.entries else {}
    context, known = Context(program), dict.fromkeys((*whom, *program.roster, EVERYONE))
    for key, own in written.entries.items():
        who = pick(
            context, key, known, f"There is nobody, no roster entry and no side called '{key}'.", own.where
        )
        for name, node in own.entries.items():
            name = pick(context, name, choices, f"There is no choice called '{name}'.", node.where)
            tactics.setdefault(name, {})[who] = _tactic(program, node, choices[name])
    return tactics


def game_tactics(program: Program, written: Node) -> Tactics:
    tactics = read_tactics(program, written, ())
    return {name: {game_default(who): tactic for who, tactic in own.items()} for name, own in tactics.items()}


def _tactic(program: Program, node: Node, steps: list[Choose]) -> Tactic:
    kinds = list(dict.fromkeys(step.options.type.item for step in steps))
    if node.text in ("random", "spread"):
        return "random" if node.text == "random" else "spread"
    if node.is_scalar and node.text[:1] == "{" and not node.quoted:
        node = listed(node)[0]
    if list(node.entries) == ["first"]:
        return First(tuple(_case(program, entry, steps) for entry in node["first"].items))
    if list(node.entries) in (["lowest"], ["highest"]):
        (score,) = node.entries.values()
        scores = _for_each_view(
            program, steps, lambda scope: expression(scope, score, NUMBER._replace(optional=True))
        )
        return Scoring("lowest" if score.key == "lowest" else "highest", scores)
    if node.is_mapping:
        raise node.error(
            "A tactic in {} has one of 'lowest', 'highest' and 'first', as in {lowest: option.hp}."
        )
    words = [word for kind in kinds for word in kind.words or ()]
    is_numbered = any(step.numbers for step in steps)
    for item in listed(node) if all(kind.kind == "text" and kind.words for kind in kinds) else ():
        if not (find(item.text, dict.fromkeys(words)) or (is_numbered and read_whole(item.text))):
            raise item.error(
                f"{steps[0].name} can never be '{item}'. {offer(item.text, dict.fromkeys(words))}"
            )
    return Preferring(tuple(map(str, listed(node))))


def _case(program: Program, node: Node, steps: list[Choose]) -> Case:
    if "take" not in node or node.entries.keys() - {"take", "when"}:
        raise node.error(
            "Each entry under 'first' has 'take', and perhaps 'when', as in {take: flee, when: self.hp < 3}."
        )
    tests = None
    if "when" in node:
        tests = _for_each_view(program, steps, lambda scope: truth(scope, node["when"]), sees_option=False)
    return Case(_tactic(program, node["take"], steps), tests)


def _for_each_view(
    program: Program, steps: list[Choose], check: Callable[[Scope], Expr], *, sees_option: bool = True
) -> dict[View, Expr]:
    """Choices of one name may show different things. The expression serves those where it makes sense."""
    checked, errors = {}, []
    for view in dict.fromkeys(step.view for step in steps):
        fields = [Field(name, kind, slot=slot) for slot, (name, kind) in enumerate(view, SELF_SLOT + 1)]
        try:
            checked[view] = check(Scope(Context(program), [SELF], fields if sees_option else fields[1:]))
        except RulesError as error:
            errors.append(error)
    if not checked:
        raise errors[0]
    return checked
