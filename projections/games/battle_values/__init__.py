"""Battle Values. Each subject has its handlers first, then its checks, applies and sentences."""
