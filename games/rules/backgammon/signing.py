"""The bytes that are hashed and signed. Each is tagged, so that none can pass for another."""

from hashlib import sha256
from typing import Annotated

import msgspec
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

PROTOCOL = "bg1"

Hex32 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]  # a key, a hash or a link
Hex64 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{128}\Z")]  # a signature

canonical = msgspec.json.Encoder(order="sorted").encode


def tagged(tag: str, body: bytes) -> bytes:
    return f"{PROTOCOL}/{tag}\0".encode() + body


def tagged_hash(tag: str, body: bytes) -> bytes:
    return sha256(tagged(tag, body)).digest()


def header_hash(header: object) -> bytes:
    return tagged_hash("header", canonical(header))


def event_hash(previous: bytes, event: object) -> bytes:
    return tagged_hash("event", previous + canonical(event))


def login_message(challenge: str, host: str, server_key: str) -> bytes:
    login = {"challenge": challenge, "host": host, "serverKey": server_key}
    return tagged("login", canonical(login))


def ack_message(h0: bytes) -> bytes:
    return tagged("ack", h0)


def event_message(hashed: bytes) -> bytes:
    return tagged("sig", hashed)


def record_message(unsigned_record: object) -> bytes:
    return tagged("record", sha256(canonical(unsigned_record)).digest())


def public_key(key: SigningKey) -> str:
    return bytes(key.verify_key).hex()


def sign(key: SigningKey, message: bytes) -> str:
    return key.sign(message).signature.hex()


def verifies(pub: str, message: bytes, sig: str) -> bool:
    """Never for a small-order key, under which anyone could sign."""
    try:
        VerifyKey(bytes.fromhex(pub)).verify(message, bytes.fromhex(sig))
    except BadSignatureError:
        return False
    return True
