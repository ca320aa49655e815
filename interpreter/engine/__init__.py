"""The interpreter. It runs a checked `Program`, and knows nothing of files, commands, campaigns or the lab.

Some words that it uses:

- A *routine* is the steps of an action, a table's row or a trigger. Its names are numbered *slots*.
- A *reading* is anything that can be read of a combatant: a field, a condition, or whether it is out.
- A step's *owner* is whose die or choice it is. The *giver* is who counts as applying a condition.
- In a *tie*, several act at once, so what they inflict on each other waits until they have acted.

Read it in this order:

- `world.py`: the combatants, the scene and the queue of turns. All of it is immutable data behind a few
  references, so saving and restoring are cheap. That is how a refused action is taken back.
- `compiler/`: each routine becomes a Python function. Start at `functions.py`, then `steps.py` and `expressions.py`.
- `runtime.py`: all that those functions can call, with `lookups.py`, `inline.py` and `modifiers.py` for tables.
- `conditions.py` and `events.py`: how conditions come, trigger and go.
- `dice.py`, `choices.py` and `options.py`: where faces and decisions come from.
- `rounds.py`: the round loop, which live fights, simulations and exact fights all use. `quick_rounds.py`
  plays it in one go. `arrivals.py` brings combatants in, and `turns.py` queues them.
- `budget.py`: the count of steps that stops a ruleset from running for ever.
"""
