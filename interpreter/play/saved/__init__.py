"""Fights and combatants as plain JSON data, the history that undo walks, and the migrations of old stores."""
