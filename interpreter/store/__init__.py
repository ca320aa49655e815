"""Keeping: combatants and fights as plain JSON data, and the files of a campaign that hold it.

A record names fields, rows and conditions, and is read back by whatever the rules say by then. So rules can
be edited between fights, or in the middle of a fight. Only `database.py` knows of SQLite.
"""
