"""The names that an expression can see."""

from collections.abc import Container, Iterable

from ..errors import Place, RulesError, mistake
from ..model.program import Expr, Field
from ..model.types import COMBATANT, INT, TEXT, UNKNOWN, Type, list_of
from ..read.nodes import Node
from ..read.syntax import is_name
from .context import Context
from .fit import is_wider, join

WORLD = {"everyone": list_of(COMBATANT), "sides": list_of(TEXT), "this_round": INT}


class Scope:
    def __init__(self, context: Context, *groups: Iterable[Field], sees_world: bool = True) -> None:
        self.context = context
        self.program = context.program
        self.sees_world = sees_world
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
        self.has_holes = False  # a step was set aside, so an unknown name may be its doing

    def lookup(self, name: str, place: Place | None) -> Expr:
        program = self.program
        for depth, (looped, item) in enumerate(reversed(self.looping)):
            if looped == name:
                return Expr("local", item, detail=-1 - depth, label=name)
        if name in self.bound:
            self.read.add(name)
            return known(Expr("local", self.types[name], detail=self.slots[name], label=name))
        if name in program.constants:
            return known(Expr("constant", program.constants[name].type, detail=name, label=name))
        if name in program.tables:
            return Expr("literal", Type("table", name), detail=name, label=name)
        if name in WORLD and self.sees_world and name not in self.slots:
            return Expr("world", WORLD[name], detail=name, label=name)
        if self.has_holes:
            raise RulesError
        if name in self.hidden:
            raise mistake(
                f"'{name}' is known only inside the action. Add it to the action's 'outputs'.", place
            )
        if name in self.slots:
            cure = "Give it a value with 'let' before the step that might be skipped."
            raise mistake(f"'{name}' may have no value yet: not every path to here binds it. {cure}", place)
        raise self.unknown(name, place)

    def unknown(self, name: str, place: Place | None) -> RulesError:
        owners = sorted(owner for owner in self.bound if self.types[owner].kind == "combatant")
        if name in self.program.sheet.by_name and owners:
            return mistake(f"'{name}' is a field of a sheet. Say whose, as in '{owners[0]}.{name}'.", place)
        if name.lower() in ("true", "false", "null", "none", "yes", "no"):
            word = {"none": "null", "yes": "true", "no": "false"}.get(name.lower(), name.lower())
            return mistake(
                f"Nothing is called '{name}'. Did you mean {word}? If it is text, write ('{name}').", place
            )
        visible = [*sorted(self.bound), *(looped for looped, _ in self.looping), *self.program.constants]
        visible += [*self.program.tables, *(WORLD if self.sees_world else ())]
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
