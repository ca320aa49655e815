"""Rules as prose, for `show` and `book`."""
