"""Dice drawn from three hash chains, each fixed by its tip before the match began."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from games.rules.backgammon.board import Dice
from games.rules.backgammon.signing import tagged_hash

PLAYER_LINKS = 4096
SERVER_LINKS = 8192
CHECKPOINT_EVERY = 64
FAIR_BYTES = 252  # six times 42: the four above would favour the low faces


class Chain:
    """Link `length` is the secret, each link before it is the next one's hash, and 0 is the tip."""

    __slots__ = ("_checkpoints",)

    def __init__(self, secret: bytes, length: int) -> None:
        """Walks the whole chain, which takes milliseconds."""
        checkpoints = [secret]
        for _stretch in range(length // CHECKPOINT_EVERY):
            checkpoints.append(_hashed(checkpoints[-1], CHECKPOINT_EVERY))
        self._checkpoints = b"".join(reversed(checkpoints))

    @property
    def tip(self) -> str:
        return self.link(0)

    def link(self, index: int) -> str:
        """Raises IndexError past the end."""
        steps = -index % CHECKPOINT_EVERY
        at = (index + steps) // CHECKPOINT_EVERY * 32
        if at >= len(self._checkpoints):
            raise IndexError("The chain has run out.")
        return _hashed(self._checkpoints[at : at + 32], steps).hex()


def _hashed(link: bytes, times: int) -> bytes:
    for _time in range(times):
        link = sha256(link).digest()
    return link


def follows(link: str, last: str) -> bool:
    return _hashed(bytes.fromhex(link), 1).hex() == last


def roll(h0: bytes, links: tuple[str, str], server_link: str) -> Dice:
    faces = _faces(h0, links, server_link)
    return next(faces), next(faces)


def opening_roll(h0: bytes, links: tuple[str, str], server_link: str) -> tuple[Dice, int]:
    """Each seat's die, and how many ties came before them."""
    faces = _faces(h0, links, server_link)
    pairs = enumerate(zip(faces, faces, strict=True))
    return next((dice, ties) for ties, dice in pairs if dice[0] != dice[1])


def _faces(h0: bytes, links: tuple[str, str], server_link: str) -> Iterator[int]:
    seed = h0 + bytes.fromhex(links[0] + links[1] + server_link)
    for block in count():
        for byte in tagged_hash("dice", seed + block.to_bytes(4, "big")):
            if byte < FAIR_BYTES:
                yield byte % 6 + 1
