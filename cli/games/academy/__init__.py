"""Mantodean Academy on the command line."""
