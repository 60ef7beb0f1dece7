"""What a reader sees: frozen views of the campaign from one vantage."""
