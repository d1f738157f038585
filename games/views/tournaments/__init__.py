"""Tournaments' pages. Every change goes through `games.tournaments`."""
