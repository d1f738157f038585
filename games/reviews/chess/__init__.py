"""Reviewing a game of chess."""
