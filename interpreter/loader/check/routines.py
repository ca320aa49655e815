"""Checking the steps of an action, a row or a trigger as a whole."""

from collections.abc import Callable, Collection, Sequence

from ...documents.nodes import Node
from ...errors import Report
from ...language.expressions import Literal
from ...language.program import Field, Routine
from ...language.steps import Block, Let, Origin
from ...language.types import UNKNOWN, Type
from ...paths import is_shipped
from ...spelling import nearest, offer
from ..merge.overlay import walk_steps
from .blocks import Builder
from .context import Context
from .scope import Scope
from .steps import check_step

MOST_PASSES = 12


def check_routine(
    context: Context,
    routine: Routine,
    steps: Node,
    parameters: Sequence[Field],
    *,
    fixed: Collection[str] = (),
    defaults: Collection[Field] = (),
    outputs: Collection[Field] = (),
    explain: Node | None = None,
    before: Callable[[Builder], None] | None = None,
    after: Callable[[Builder], None] | None = None,
) -> Builder:
    """A loop can widen a name that it has already read (`[]`, `null`, another word), so this may go again.

    `before` and `after` add the steps that keys such as `inflicts` and `lasts` stand for.
    """
    _check_ids(context, steps)
    explained = None if explain is None or explain.is_null else {name.text for name in explain.items}
    report, terms = context.report, context.terms
    types: dict[str, Type] = {}
    for _ in range(MOST_PASSES):
        context.report, context.terms = Report(), terms
        scope = Scope(context, parameters)
        routine.parameters, scope.earlier = scope.size, types
        scope.promise(outputs)
        scope.bound |= {output.name for output in defaults}
        builder = Builder(scope, check_step, fixed, explained)
        for field in reversed(parameters):
            builder.own(field.slot, field.type)
        blocks = builder.implied(before), builder.block(steps), builder.implied(after)
        routine.body = Block(
            tuple(step for block in blocks for step in block.steps), sum(one.cost for one in blocks)
        )
        if not scope.widened:
            break
        types = {name: kind for name, kind in scope.types.items() if kind != UNKNOWN}
    else:
        name = scope.widened
        assert name
        builder.report.error(
            f"'{name}' holds something new each time round. Keep it to one type.", name.place
        )
    context.report = report
    report.warnings += builder.report.warnings
    for problem in builder.report.errors:
        report.error(*problem)
    starts = tuple(
        Let(Origin(output.place), scope.slots[output.name], "", Literal(output.type, output.default))
        for output in defaults
    )
    routine.body = routine.body._replace(steps=starts + routine.body.steps)
    return builder


def check_explained(context: Context, explain: Node, builders: Sequence[Builder]) -> None:
    """A name that is in no step is a slip, unless a house rule took its step away."""
    names = {name: None for builder in builders for name in (*builder.bindings, *builder.scope.slots)}
    names |= dict.fromkeys((*context.program.sheet.by_name, *context.program.scene.by_name))
    for name in explain.items:
        is_inherited = name.place and name.place.file in context.inherited
        if name.text not in names and not is_inherited and not any(one.scope.has_holes for one in builders):
            context.report.error(
                f"No step here binds '{name}', so it can't be explained. {offer(name.text, names)}",
                name.place,
            )


def warn_of_unread(builder: Builder) -> None:
    """A `let` that nothing reads is usually a misspelling of a name that was to be bound again."""
    scope, context = builder.scope, builder.context
    for name, node in builder.assigned.items():
        if name not in scope.read and name not in (builder.explained or ()) and not scope.has_holes:
            guess = nearest(name, [other for other in scope.slots if other in scope.read | scope.declared])
            if guess and not is_shipped(node.place):
                context.report.warn(f"'{name}' is never read. Did you mean '{guess}'?", node.place)
            elif node.place and node.place.file in context.house_files and not is_shipped(node.place):
                context.report.warn(
                    f"'{name}' is never read, so it changes nothing. Use it, or remove it.", node.place
                )


def _check_ids(context: Context, steps: Node) -> None:
    seen: dict[str, Node] = {}
    for name in (step["id"] for step in walk_steps(steps) if "id" in step):
        if (first := seen.setdefault(name.text, name)) is not name:
            context.report.error(
                f"The step at {first.place} has the id '{name}' too. Change one.", name.place
            )
