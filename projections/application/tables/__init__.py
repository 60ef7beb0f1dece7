"""Importing a table so that no row is doubled and none is dropped."""
