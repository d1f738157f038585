"""Reviewing a backgammon match."""
