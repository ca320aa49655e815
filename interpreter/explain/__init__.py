"""Explaining: what the compiled code reports becomes a trace of typed entries.

Code that is compiled to explain records the value of each part of each expression (`recording.py`). Nothing
is worked out a second time: `terms.py` reads that record to say that 26 was `10 die + 5 bonus + 11 guard`.
`tracer.py` makes an `Entry` of each step, and decides which are only book-keeping.
"""
