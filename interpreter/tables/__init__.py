"""Tables as plain cells: laid out for reading, imported from other tools, and exported to them."""
