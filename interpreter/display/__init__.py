"""Results and rules as people read them: lines for a terminal, and HTML."""
