"""What a ruleset can say: its grammar, types, values, dice, expressions and steps. Nothing here rolls a die.

The centre of it is the `Program`: a ruleset after checking, as a tree of typed steps and expressions.
The step `let: {total: die + bonus}` becomes

    Let(slot=4, name="total", value=Arithmetic(operands=(Local(slot=3), Constant("bonus")), ...))
"""
