"""From entries to the sentences of a recap."""
