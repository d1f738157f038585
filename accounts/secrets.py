"""Bearer secrets, of which only a digest is stored."""

from hashlib import sha256
from secrets import token_urlsafe


def new_secret() -> str:
    return token_urlsafe(32)


def digest(secret: str) -> str:
    # A fast hash is enough: 256 random bits cannot be guessed.
    return sha256(secret.encode()).hexdigest()
