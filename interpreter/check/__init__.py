"""A merged document into a checked program: names, types and ranges, before any die is rolled."""
