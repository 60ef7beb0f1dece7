"""Mantodean Academy. Each subject reads top to bottom as operations, checks, applies and words."""
