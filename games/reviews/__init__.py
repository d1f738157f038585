"""Reviews of finished games. An engine's process imports this package, without Django."""
