"""What happens in a fight, in any game that has them."""
