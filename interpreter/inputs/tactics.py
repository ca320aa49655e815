"""Reading tactics, from an encounter or from `prefer`."""

from collections.abc import Iterable

from ..documents.nodes import Node
from ..language.expressions import BuiltInCall, walk
from ..language.program import SELF_SLOT, Field, Program
from ..language.scalars import read_whole
from ..language.steps import Choose
from ..language.tactics import Preferring, Scoring, Tactic, Tactics
from ..language.types import COMBATANT, NUMBER, Type
from ..loader.check.context import Context
from ..loader.check.data import listed, pick
from ..spelling import find, offer


def choices_of(program: Program) -> dict[str, list[Choose]]:
    found: dict[str, list[Choose]] = {}
    for step in program.steps():
        if isinstance(step, Choose):
            found.setdefault(step.name, []).append(step)
    return found


def choices_of_foes(program: Program) -> list[str]:
    """Those among combatants, unless they are plainly among allies."""

    def is_of_foes(step: Choose) -> bool:
        called = {part.name for part in walk(step.options) if isinstance(part, BuiltInCall)}
        return step.options.type.item.kind == "combatant" and ("foes" in called or "allies" not in called)

    return [name for name, steps in choices_of(program).items() if all(map(is_of_foes, steps))]


def read_tactics(program: Program, written: Node, whom: Iterable[str]) -> Tactics:
    """`whom` are the names and sides that are here. Any roster entry may be named too, since one may join."""
    tactics: Tactics = {}
    choices = choices_of(program) if written.entries else {}
    context, known = Context(program), dict.fromkeys((*whom, *program.roster))
    for key, own in written.entries.items():
        who = pick(
            context, key, known, f"There is nobody, no roster entry and no side called '{key}'.", own.where
        )
        for name, node in own.entries.items():
            name = pick(context, name, choices, f"There is no choice called '{name}'.", node.where)
            tactics.setdefault(name, {})[who] = _tactic(program, node, choices[name])
    return tactics


def _tactic(program: Program, node: Node, steps: list[Choose]) -> Tactic:
    kinds = list(dict.fromkeys(step.options.type.item for step in steps))
    if node.text in ("random", "spread"):
        return "random" if node.text == "random" else "spread"
    if node.is_scalar and node.text[:1] == "{" and not node.quoted:
        node = listed(node)[0]
    if node.is_mapping:
        return _scoring(program, node, kinds)
    words = [word for kind in kinds for word in kind.words or ()]
    is_numbered = any(step.numbers for step in steps)
    for item in listed(node) if all(kind.kind == "text" and kind.words for kind in kinds) else ():
        if not (find(item.text, dict.fromkeys(words)) or (is_numbered and read_whole(item.text))):
            raise item.error(
                f"{steps[0].name} can never be '{item}'. {offer(item.text, dict.fromkeys(words))}"
            )
    return Preferring(tuple(map(str, listed(node))))


def _scoring(program: Program, node: Node, kinds: list[Type]) -> Scoring:
    from ..loader.check.expressions import expression
    from ..loader.check.scope import Scope

    if list(node.entries) not in (["lowest"], ["highest"]):
        raise node.error("A tactic in {} has either 'lowest' or 'highest', with an expression over 'option'.")
    (written,) = node.entries.values()
    scores = {}
    for kind in kinds:
        names = Field("self", COMBATANT, slot=SELF_SLOT), Field("option", kind, slot=SELF_SLOT + 1)
        scores[kind] = expression(Scope(Context(program), names), written, NUMBER._replace(optional=True))
    return Scoring("lowest" if written.key == "lowest" else "highest", scores)
