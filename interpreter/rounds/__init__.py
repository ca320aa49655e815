"""Fights: who takes the field, and the loop of rounds and turns.

`encounter.py` and `muster.py` read what someone wrote (a file, a command line, a mapping) and put combatants
in a world. `loop.py` then runs the ruleset's `start`, `order` and `turn` actions with the events around them.
It is the only round loop: a live fight stops it between turns, a simulation lets it run, and an exact fight
runs each move once for each way that it can go.
"""
