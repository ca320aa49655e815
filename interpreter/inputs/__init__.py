"""What people type or pass in: combatants, encounters, tactics, the faces of dice and answers to questions.

Each is read against a checked ruleset, and a mistake is reported with the nearest spelling.
"""
