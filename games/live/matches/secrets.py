"""The server's keys and chains. All derive from the site's secret key, so none is ever stored."""

from functools import cache, lru_cache

from nacl.signing import SigningKey

from accounts.secrets import derive
from games.rules.backgammon import signing
from games.rules.backgammon.dice import PLAYER_LINKS, SERVER_LINKS, Chain

# So that a match's first roll does not walk a chain that its start has just walked.
_walked = lru_cache(maxsize=256)(Chain)


@cache
def server_key() -> SigningKey:
    return SigningKey(derive("backgammon server's key"))


def server_pub() -> str:
    return signing.public_key(server_key())


@cache
def bot_key() -> SigningKey:
    return SigningKey(derive("backgammon bot's key"))


def server_chain(salt: str) -> Chain:
    """Slow. The salt is new for each match, even one whose id a restored site gives out again."""
    return _walked(derive("backgammon server's chain", salt), SERVER_LINKS)


def bot_chain(salt: str) -> Chain:
    """Slow."""
    return _walked(derive("backgammon bot's chain", salt), PLAYER_LINKS)
