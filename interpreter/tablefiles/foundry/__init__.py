"""Foundry VTT's RollTables."""
