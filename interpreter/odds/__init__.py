"""The exact chances of one action.

`plans.py` cuts the action at each roll. `explore.py` takes a set of weighted states through the pieces, and merges
states that have become equal. `inquiry.py` asks the question and makes the `Odds`.
"""
