"""Help for writing rulesets: files to start from, something to try first, and one file to share."""
