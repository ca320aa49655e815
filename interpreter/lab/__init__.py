"""Questions about many fights: who wins, which option is best, and which numbers matter.

`questions.py` lists them. Fight number N of a seed always has the same dice, so rules can be compared fight by fight.
"""
