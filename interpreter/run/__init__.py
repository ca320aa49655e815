"""A checked program compiled to closures and run: actions, conditions and the round loop."""
