"""The referee's hand: fields and conditions changed by decree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...api.scene import Scene, read_inputs
from ...check.data import pick
from ...check.sheets import read_condition
from ...errors import InputError
from ...read.nodes import Node
from ...run import conditions
from ...run.world import Combatant
from ...spelling import find


@dataclass(frozen=True, slots=True)
class Ruling:
    fields: Mapping[str, str]  # the sheet's, and the inputs of the conditions to apply
    apply: Sequence[str] = ()
    remove: Sequence[str] = ()
    rounds: int | None = None
    until: str | None = None
    times: int = 1
    of: str | None = None

    def as_entry(self, name: str) -> dict[str, object]:
        """For the log."""
        options = {
            "apply": ",".join(self.apply),
            "remove": ",".join(self.remove),
            "rounds": self.rounds,
            "until": self.until,
        }
        given = {key: value for key, value in options.items() if value not in (None, "")}
        return {"command": "set", "inputs": {"name": name, **self.fields, **given}}


def overrule(scene: Scene, who: Combatant, ruling: Ruling) -> None:
    program, muster = scene.program, scene.muster
    if not (ruling.fields or ruling.apply or ruling.remove):
        raise InputError("Say what to change: FIELD=VALUE, --apply CONDITION or --remove CONDITION.")
    if (ruling.rounds is not None or ruling.until) and not ruling.apply:
        raise InputError("--rounds and --until say how long a condition lasts. Add --apply CONDITION.")
    if (ruling.of or ruling.times > 1) and not ruling.until:
        raise InputError("--times and --of count an event. Add --until EVENT.")
    scene.tracer.changes.meet_newcomers()
    scene.inputs[who.name] = who
    for name in ruling.remove:
        held = dict.fromkeys(instance.condition for instance in (*who.conditions, *who.waiting))
        conditions.remove(
            who, pick(muster.context, name, held, f"{who.name} has no '{name}' to remove.", None)
        )
    written = read_inputs(ruling.fields).entries
    fields = dict(written)
    until = ruling.until and pick(
        muster.context, ruling.until, program.events, f"There is no event '{ruling.until}'.", None
    )
    for name in ruling.apply:
        name = pick(muster.context, name, program.conditions, f"There is no condition called '{name}'.", None)
        inputs = program.conditions[name].inputs.by_name
        given = {key: node for key, node in written.items() if find(key, inputs)}
        fields = {key: node for key, node in fields.items() if key not in given}
        affliction = read_condition(muster.context, Node(given, key=name))._replace(rounds=ruling.rounds)
        if until:
            affliction = affliction._replace(
                until=until, times=ruling.times, of=ruling.of and muster.present(Node(ruling.of))
            )
        muster.afflict(who, affliction)
        scene.tracer.condition("apply", who, who.conditions[-1])
    muster.change(who, Node(fields))
