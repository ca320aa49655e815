"""Runs Rulewright from a clone: python cli.py resolve ..."""

from interpreter.commands import main

if __name__ == "__main__":
    main()
