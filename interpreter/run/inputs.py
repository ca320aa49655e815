"""Inputs that a caller left out, or named by their key."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import InputError, Refusal, RulesError
from ..model.program import Field, Fields
from ..model.values import Value
from ..read.nodes import Node
from .luck import pick
from .world import Frame

if TYPE_CHECKING:
    from .machine import Machine

MISSING = object()


def unset(field: Field) -> Value:
    if field.among and field.default:
        return Node(field.default, field.place)
    return MISSING if field.derived or field.among else field.default


def complete(machine: Machine, inputs: Fields, frame: Frame) -> None:
    """Works out those that were left to `default_from` or `from`."""
    for name in inputs.order:
        field = inputs.by_name[name]
        value = frame[field.slot]
        try:
            if value is MISSING and field.derived:
                frame[field.slot] = machine.evaluate(field.derived, frame)
            elif field.among and (value is MISSING or isinstance(value, Node)):
                frame[field.slot] = _one_of(field, machine.evaluate(field.among, frame), value)
        except RulesError as error:
            raise error if isinstance(error, InputError) else error.locate(field.place) from None


def _one_of(field: Field, options: tuple[Value, ...], key: Node | object) -> Value:
    if isinstance(key, Node) and not (key.is_null and field.type.optional):
        try:
            return pick(str(key), options, field.name)
        except InputError as error:
            raise key.error(error.problems[0].message) from None
    if not (options or field.type.optional):
        raise Refusal(f"There is no {field.name} to use.")
    return options[0] if options and key is MISSING else None
