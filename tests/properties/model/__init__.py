"""What a campaign should come to, written from the manual and the rulebooks. It shares no code with the ledger."""
