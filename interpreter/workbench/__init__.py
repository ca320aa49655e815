"""Editing a ruleset's files as a careful person would. The workshop is built on it, but there is no web code here.

- `workbench.py` holds the ruleset, what is not yet saved, and what can be undone. Every change is gathered in a
  draft (`drafts.py`), checked (`checking.py`), and only then written.
- `grids.py` reads a table as lines of cells. `edits.py` changes them, and `entries.py` finds the least
  that a file must say.
- `forms.py` is a form as plain data, and each `..._forms.py` makes some. `phrases.py` gives words to expressions.
- `references.py` finds what refers to a name, for a rename or a removal.
"""
