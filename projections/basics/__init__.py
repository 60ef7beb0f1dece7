"""What every layer is made of: names, dice, formulas, limits and violations."""
