"""What a backgammon match needs that chess does not: secrets, signatures and a record."""
