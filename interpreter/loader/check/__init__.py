"""Checking: a merged document becomes a `Program`, or a list of located mistakes, before any die is rolled.

`ruleset.py` sets the order of work: first everything is declared, then plain data is read by its declared
type, and last each expression and step is given a type. So in `total: die + attacker.skil` the checker knows
that `attacker` is a combatant, finds no `skil` on the sheet, and offers `skill`.

After a mistake it goes on, and treats whatever depends on the mistake as already reported.
"""
