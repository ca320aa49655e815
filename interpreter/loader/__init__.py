"""Files into a checked `Program`. `merge/` makes one document of them, and `check/` gives it types."""
