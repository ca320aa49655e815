"""The world: everything that playing can change, and the rules of changing it that every game shares.

A `World` holds combatants, the scene and the queue of turns. All of it is immutable data behind a few
references, so `save` and `restore` are cheap: that is how a refused action is taken back, and how odds try
every path. `conditions.py` and `events.py` say how conditions come, trigger and go. `dice.py`, `choices.py`
and `asking.py` say where faces and answers come from.

Nothing here knows how a ruleset's steps are run. The world reaches them through the `Rules` protocol.
"""
