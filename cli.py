"""Runs Rulewright from a clone: python cli.py resolve ..."""

from interpreter.cli import main

if __name__ == "__main__":
    main()
