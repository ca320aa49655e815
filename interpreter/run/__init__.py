"""A checked program compiled to Python and run: actions, conditions and the round loop."""
