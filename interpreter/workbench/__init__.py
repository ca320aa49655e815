"""Editing a ruleset's files as a careful person would. The workshop is built on it, but there is no web code here."""
