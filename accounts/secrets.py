"""Bearer secrets, of which only a digest is stored, and the site's own keys, which are not."""

from hashlib import sha256
from secrets import token_urlsafe

from django.utils.crypto import salted_hmac


def new_secret() -> str:
    return token_urlsafe(32)


def digest(secret: str) -> str:
    # A fast hash is enough: 256 random bits cannot be guessed.
    return sha256(secret.encode()).hexdigest()


def derive(purpose: str, *parts: str) -> bytes:
    """32 bytes that every worker agrees on, and that nobody can know without the secret key."""
    return salted_hmac(f"chesssite {purpose}", "\0".join(parts), algorithm="sha256").digest()
