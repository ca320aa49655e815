"""The interpreter. It runs a checked `Program`, and knows nothing of files, commands, campaigns or the lab.

Read it in this order:

- `world.py`: the combatants, the scene and the queue of turns. All of it is immutable data behind a few
  references, so saving and restoring are cheap. That is how a refused action is taken back.
- `compiler/`: each action becomes a Python function, which may call what is in `runtime.py`.
- `conditions.py` and `events.py`: how conditions come, trigger and go.
- `dice.py` and `choices.py`: where faces and decisions come from.
- `rounds.py`: the round loop, which live fights, simulations and exact fights all use.
- `budget.py`: the count of steps that stops a ruleset from running for ever.
"""
