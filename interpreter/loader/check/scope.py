"""The names that an expression can see."""

from collections.abc import Container, Iterable

from ...documents.nodes import Node
from ...errors import Place, RulesError, mistake
from ...language.expressions import Constant, Expr, FightValue, Literal, Local, LoopItem
from ...language.program import Field
from ...language.syntax import is_name
from ...language.types import COMBATANT, INT, SCENE, TEXT, UNKNOWN, Type, list_of
from .context import Context
from .fit import is_wider, join

FIGHT_VALUES: dict[str, Expr] = {
    value.name: value
    for value in (
        FightValue(list_of(COMBATANT), "everyone"),
        FightValue(list_of(TEXT), "sides"),
        FightValue(INT, "this_round"),
    )
}


class Scope:
    def __init__(self, context: Context, *groups: Iterable[Field], sees_fight: bool = True) -> None:
        self.context = context
        self.program = context.program
        self.sees_fight = sees_fight
        fields = [field for group in groups for field in group]
        self.slots = {field.name: field.slot for field in fields}
        self.types = {field.name: field.type for field in fields}
        self.declared = set(self.slots)
        self.bound = set(self.slots)  # on every path to here
        self.size = 1 + max((field.slot for field in fields), default=0)
        self.looping: list[tuple[str, Type]] = []  # the names of the comprehensions around, outermost first
        self.read: set[str] = set()
        self.earlier: dict[str, Type] = {}  # what the pass before found
        self.widened: Node | None = None  # a name that was read before its type was fully known
        self.hidden: Container[str] = ()  # an action's own names, to one who asks from outside
        self.scene_names = ["scene"] if self.program.scene.by_name else []
        self.has_holes = False  # a step was set aside, so an unknown name may be its doing

    def lookup(self, name: str, place: Place | None) -> Expr:
        program = self.program
        for depth, (looped, item) in reversed(list(enumerate(self.looping))):
            if looped == name:
                return LoopItem(item, depth, name)
        if name in self.bound:
            self.read.add(name)
            return known(Local(self.types[name], self.slots[name], name))
        if name in program.constants:
            return known(Constant(program.constants[name].type, name))
        if name in program.tables:
            return Literal(Type("table", name), name)
        if self.sees_fight and name not in self.slots:
            if name in FIGHT_VALUES:
                return FIGHT_VALUES[name]
            if name in self.scene_names:
                return Literal(SCENE, "scene")
        if self.has_holes:
            raise RulesError
        if name in self.hidden:
            cure = "Make it one of the action's 'outputs', with a 'default' if a step that binds it may be skipped."
            raise mistake(f"'{name}' is known only inside the action. {cure}", place)
        if name in self.slots:
            cure = "Give it a value with 'let' before the step that might be skipped."
            raise mistake(f"'{name}' may have no value yet: not every path to here binds it. {cure}", place)
        raise self.unknown(name, place)

    def unknown(self, name: str, place: Place | None) -> RulesError:
        owners = sorted(owner for owner in self.bound if self.types[owner].kind == "combatant")
        if name in self.program.sheet.by_name and owners:
            cure = f"Say whose, as in '{owners[0]}.{name}'. For the word itself, write ('{name}')."
            return mistake(f"'{name}' is a field of a sheet. {cure}", place)
        if name.lower() in ("true", "false", "null", "none", "yes", "no"):
            word = {"none": "null", "yes": "true", "no": "false"}.get(name.lower(), name.lower())
            return mistake(
                f"Nothing is called '{name}'. Did you mean {word}? If it is text, write ('{name}').", place
            )
        visible = [*sorted(self.bound), *(looped for looped, _ in self.looping), *self.program.constants]
        visible += [*self.program.tables, *([*FIGHT_VALUES, *self.scene_names] if self.sees_fight else ())]
        problem = (
            f"Nothing is called '{name}'. If it is text, it needs quotes that YAML won't eat: ('{name}')."
        )
        return self.context.unknown(problem, name, visible, place)

    def promise(self, outputs: Iterable[Field]) -> None:
        """Outputs that are declared as fields keep their types, whatever is bound to them first."""
        for output in outputs:
            if output.type != UNKNOWN and output.name not in self.slots:
                self.slots[output.name], self.types[output.name] = self.new_slot(), output.type
                self.declared.add(output.name)

    def new_slot(self) -> int:
        self.size += 1
        return self.size - 1

    def bind(self, node: Node, given: Type) -> int:
        name = node.text
        self.bound.add(name)
        if name not in self.slots:
            earlier = self.earlier.get(name)
            self.slots[name] = self.new_slot()
            self.types[name] = (earlier and join(self.program, earlier, given)) or given
            check_name(self.context, node)
        old = self.types[name]
        if UNKNOWN in (old, given):
            return self.slots[name]
        new = join(self.program, old, given)
        if new is None or is_wider(given, old):
            cure = "Round it with floor, ceil or round, or divide with //." if given.kind == "number" else ""
            cure = "Use a 'roll' step." if new and not cure else cure or "Use another name."
            raise node.error(f"'{name}' holds {old}, so it can't be bound to {given}. {cure}")
        if new != old:
            self.types[name] = new
            self.widened = node if name in self.read else self.widened
        return self.slots[name]


def known(expr: Expr) -> Expr:
    if expr.type.kind == "unknown":
        raise RulesError
    return expr


def check_spelling(node: Node) -> None:
    if not is_name(node.text):
        cure = "Use letters, digits and '_', start with a letter, and avoid dice and words such as 'in' or 'not'."
        raise node.error(f"'{node}' can't be a name. {cure}")


def check_name(context: Context, node: Node) -> None:
    check_spelling(node)
    for kind, names in (("table", context.program.tables), ("constant", context.program.constants)):
        if node.text in names:
            raise node.error(f"'{node}' is already the name of a {kind}. Choose another.")
    if node.text == "scene" and context.program.scene.by_name:
        raise node.error("'scene' is already the name of the scene. Choose another.")
