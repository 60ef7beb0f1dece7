"""The one write path: decide, check against everything later, append."""
