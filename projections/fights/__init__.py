"""Who is in a fight and whose turn it is. A game supplies the order, the blows and the foes."""
