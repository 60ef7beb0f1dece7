"""What happened: entries, their events, and the SQL log that holds them. It knows no rule."""
