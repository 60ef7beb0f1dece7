"""Who is in a fight and whose turn it is. A game supplies the order and the blows."""
