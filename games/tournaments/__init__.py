"""Running tournaments: who may do what, the actions, and the director that starts the games."""
