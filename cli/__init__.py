"""Words in, text out. It computes no game number."""
