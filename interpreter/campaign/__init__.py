"""A folder with its own rules and characters, and the SQLite file that remembers them."""
