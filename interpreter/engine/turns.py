"""The queue of turns that are still to come this round."""

from bisect import insort
from operator import itemgetter

from .. import limits
from ..errors import past_limit
from ..language.values import Value, sized
from .world import Combatant, Turn

_moment = itemgetter(0)


def queue_turn(who: Combatant, at: Value, action: str, given: tuple[tuple[str, Value], ...]) -> None:
    """`at` is the place in the queue: where the highest goes first, the initiative times -1."""
    world = who.world
    queue, turn = world.queue, Turn(at, who, action, given) if action or given else who.turns[at]
    if not queue:
        world.queue = (turn,)
    elif len(queue) >= limits.WAITING_TURNS:
        raise past_limit("turns waiting", limits.WAITING_TURNS, "Look for a turn that queues itself.")
    elif at >= queue[-1].at:
        world.queue = queue + (turn,)  # noqa: RUF005 - twice as quick as unpacking
    else:
        turns = [*queue]
        insort(turns, turn, key=_moment)
        world.queue = tuple(turns)


def delay(who: Combatant, by: Value) -> None:
    world = who.world
    moved = [turn for turn in world.queue if turn.who is who and by]
    world.scan(len(world.queue))
    if moved:
        world.queue = tuple([turn for turn in world.queue if turn.who is not who])
    for turn in moved:
        queue_turn(who, sized(turn.at + by), turn.action, turn.given)


def move_turn(who: Combatant, at: Value) -> None:
    """Its next turn of this round, or a new one if it has none left."""
    world = who.world
    old = next((turn for turn in world.queue if turn.who is who), Turn(0, who))
    world.queue = tuple([turn for turn in world.queue if turn is not old])
    queue_turn(who, at * (world.program.fight.direction if world.program.fight else 1), old.action, old.given)
