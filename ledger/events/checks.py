"""Checks of a paper sheet against the ledger."""
