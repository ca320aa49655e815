"""The API: all that the commands, and any other program, can ask of the interpreter.

`load` gives a `Ruleset`, which resolves actions, works out odds and plays fights. A `Fight` is one under way,
held in memory. A `Campaign` keeps a fight and characters on disk. Every explained result comes from a `Stage`.
"""
