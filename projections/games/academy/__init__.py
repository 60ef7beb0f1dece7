"""Mantodean Academy. Each subject reads top to bottom as decisions, checks, applies and sentences."""
