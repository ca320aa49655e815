"""What checking a list of steps keeps track of: the names bound so far, and the steps made so far."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from ... import limits
from ...documents.nodes import Node
from ...engine.budget import cost
from ...errors import Place, past_limit
from ...language.expressions import Expr, Local
from ...language.steps import CALLER_OWNER, Block, If, Let, Origin, Step, expressions_of
from ...language.types import UNKNOWN, Type
from .expressions import truth
from .scope import Scope
from .typer import Typer, literal

DEEPEST = 80  # a file can nest no deeper than 64, but patches can go on from there


class Builder:
    def __init__(
        self,
        scope: Scope,
        check_step: Callable[["Builder", Node], None],
        fixed: Collection[str],
        explained: Collection[str] | None,
    ) -> None:
        self.scope = scope
        self.context = scope.context
        self.program = scope.program
        self.report = scope.context.report
        self.check_step = check_step
        self.fixed = fixed  # names that can't be bound again
        self.explained = explained
        self.owners: tuple[int, ...] = (CALLER_OWNER,)
        self.is_quiet = False
        self.depth = 0
        self.made: list[Step] = []
        self.bindings: dict[str, Node] = {}  # where each name is first bound
        self.assigned: dict[str, Node] = {}  # the names that a `let` bound first, for the unused-name warning

    def origin(self, node: Node, name: str | None = None) -> Origin:
        """`name` is what `explain` would call the step's working. A step without one is never left out by it."""
        is_shown = None if self.explained is None or name is None else name in self.explained
        return Origin(node.place, self.owners, self.is_quiet, is_shown)

    def add(self, step: Step) -> None:
        self.made.append(step)

    def own(self, slot: int, kind: Type) -> None:
        """From here on, steps belong to the one in this slot."""
        if kind.kind == "combatant":
            self.owners = (slot, *self.owners) if kind.optional else (slot,)

    def unnamed(self, kind: Type) -> Local:
        return Local(kind, self.scope.new_slot())

    def bind(self, name: Node, value: Expr) -> int:
        if name.text in self.fixed:
            raise name.error(
                f"'{name}' can't be bound again here. Use another name, or list it in 'outputs'."
            )
        if name.text in self.scope.declared:
            wanted = self.scope.types[name.text]
            if Typer(self.scope, name).fit(value, wanted, 0, name.text) is not value:
                raise name.error(f"'{name}' takes only {wanted}, and this may be something else.")
            self.scope.bound.add(name.text)
            return self.scope.slots[name.text]
        self.bindings.setdefault(name.text, name)
        return self.scope.bind(name, value.type)

    def assign(self, name: Node, value: Expr, written: Node) -> None:
        if name.text in self.scope.declared:
            value = Typer(self.scope, written).fit(value, self.scope.types[name.text], 0, name.text)
        self.add(Let(self.origin(written, name.text), self.bind(name, value), name.text, value))

    @contextmanager
    def binding(self, name: Node) -> Iterator[None]:
        """After a mistake the name still counts as bound, so that its readers don't complain too."""
        with self.report.attempt(name.place):
            yield
        if name.text and name.text not in self.scope.slots:
            self.scope.slots[name.text], self.scope.types[name.text] = self.scope.new_slot(), UNKNOWN
        self.scope.bound |= {name.text} - {""}

    def test(self, node: Node) -> Expr:
        with self.report.attempt(node.place):
            return truth(self.scope, node)
        return literal(False)

    @contextmanager
    def apart(self, place: Place | None) -> Iterator[list[Step]]:
        """Collects the steps that are made meanwhile, for a block of their own."""
        if self.depth > DEEPEST:
            raise past_limit("levels of nesting", limits.NESTING, "Move the inner steps to an action.", place)
        outer, self.made = self.made, []
        self.depth += 1
        try:
            yield self.made
        finally:
            self.made = outer
            self.depth -= 1

    def block(self, steps: Node) -> Block:
        with self.apart(steps.place) as made:
            total = sum(map(self._written_step, steps.items))
        return Block(tuple(made), total)

    def implied(self, add: Callable[["Builder"], None] | None) -> Block:
        with self.apart(None) as made, self.report.attempt():
            if add:
                add(self)
        return Block(tuple(made), len(made))

    def _written_step(self, step: Node) -> int:
        """Returns the most that it can cost toward the limit. Loops pay for their own passes."""
        outer = self.is_quiet, self.explained
        self.is_quiet |= bool(step["quiet"].plain()) if "quiet" in step else False
        self.explained = None if "patched" in step else self.explained
        guard = self.test(step["when"]) if "when" in step else None
        before = set(self.scope.bound) if guard else self.scope.bound
        with self.apart(step.place) as made, self.report.attempt(step.place):
            self.check_step(self, step)
        if made:
            made[0] = made[0]._replace(origin=made[0].origin._replace(begins=step.place))
        if guard:
            self.add(If(self.origin(step["when"], ""), guard, Block(tuple(made))))
        else:
            self.made += made
        self.scope.bound = before if guard else self.scope.bound
        self.is_quiet, self.explained = outer
        read = [expr for one in made for expr in expressions_of(one)]
        branches = [max(one.then.cost, one.otherwise.cost) for one in made if isinstance(one, If)]
        return cost(*read, *([guard] if guard else [])) + max(branches, default=0)
