"""Resolving actions and running fights, with explanations.

`resolver.py` makes one explained move. `fight.py` is a fight under way: for each move it reads its record from a
store, plays in `live_fight.py`, and stores the record again. The store is memory or a campaign's file.
"""
