"""The computer as an opponent at chess."""
