"""Compiling: a `Program` becomes ordinary Python functions, each written when it is first needed.

The step `{when: hit, set: {target.hp: target.hp - damage}}` becomes

    if v3:
        v2.put(0, whole(v2.values[0] - v4))

No text from a ruleset is ever in that source. Its names are numbered (`v3`), and its values are passed beside
the source (`k0`, `k1`). To read what an action became: `print(rules.compiler.listing("NAME"))`.

Explaining is a mode of the same compiler. In it, each expression also reports its value to the tracer, and
each step reports itself before it takes effect.
"""
