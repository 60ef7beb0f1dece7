"""What rules are made of: findings, limits and dice."""
