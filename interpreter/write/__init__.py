"""Writing the files that users keep: YAML that reads back as it was meant, saved whole or not at all."""
