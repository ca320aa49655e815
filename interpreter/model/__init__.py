"""The data that the stages hand to each other. Nothing here reads a file or rolls a die.

The centre of it is the `Program`: a ruleset after checking, as a tree of typed steps and expressions.
The step `let: {total: die + bonus}` becomes

    Let(slot=4, name="total", value=Arithmetic(operands=(Local(slot=3), Constant("bonus")), ...))

The other files hold the values that a running ruleset works with (dice, rows, ranges) and their types.
"""
