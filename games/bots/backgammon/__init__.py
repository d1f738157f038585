"""The computer as an opponent at backgammon."""
