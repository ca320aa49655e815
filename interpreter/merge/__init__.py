"""Many files into one document: includes, spreadsheets, bases and house rules."""
