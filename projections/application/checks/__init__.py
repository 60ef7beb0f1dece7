"""Paper sheets, checked against the ledger."""
