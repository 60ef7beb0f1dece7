"""Lighthouse: a whole game in a few lines, which joins the ledger with no edit to shared code."""
