"""Merging: the files of a ruleset and of its bases become one document.

`gather.py` joins a ruleset's own files. `layers.py` then lays each ruleset over its bases, so that a house
rule's `23+: great` trims the base's `20-24` to `20-22`. Every value keeps the place where it was written,
and each change is recorded, so that `show` can list it and a mistake can be told at the house rule.
"""
