"""What helps at a prompt: completion and a history."""
