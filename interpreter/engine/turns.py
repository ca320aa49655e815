"""The queue of turns that are still to come this round."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import partial
from operator import itemgetter

from .. import limits
from ..errors import past_limit
from ..language.values import Value, sized
from .world import Combatant, Turn, World

_moment = itemgetter(0)
_new_turn = partial(tuple.__new__, Turn)  # a third of the time of `Turn(...)`


def queue_turn(who: Combatant, at: Value, action: str, given: Mapping[str, Value]) -> None:
    world = who.world
    if at and world.program.fight:
        at *= world.program.fight.direction
    _insert(world, _new_turn((at, who, action, tuple(given.items()) if given else ())))


def delay(who: Combatant, by: Value) -> None:
    world = who.world
    moved = [turn for turn in world.queue if turn.who is who and by]
    world.scan(len(world.queue))
    if moved:
        world.queue = tuple([turn for turn in world.queue if turn.who is not who])
    for turn in moved:
        _insert(world, turn._replace(at=sized(turn.at + by)))


def move_turn(who: Combatant, at: Value) -> None:
    """Its next turn of this round, or a new one if it has none left."""
    world = who.world
    old = next((turn for turn in world.queue if turn.who is who), Turn(0, who))
    world.queue = tuple([turn for turn in world.queue if turn is not old])
    queue_turn(who, at, old.action, dict(old.given))


def _insert(world: World, turn: Turn) -> None:
    queue = world.queue
    if len(queue) >= limits.WAITING_TURNS:
        raise past_limit("turns waiting", limits.WAITING_TURNS, "Look for a turn that queues itself.")
    if queue and turn.at < queue[-1].at:
        position = bisect_right(queue, turn.at, key=_moment)
        world.queue = (*queue[:position], turn, *queue[position:])
    else:
        world.queue += (turn,)
