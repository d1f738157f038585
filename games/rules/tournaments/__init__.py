"""Pairing and standings. They know results and not boards, so they serve any game for two."""
