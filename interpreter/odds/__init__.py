"""Many paths through the same compiled form: exact chances, and fights by the thousand."""
