"""Clients that write their own bytes, for what a well-behaved library will not send."""

import json
import re
import socket
import struct
from contextlib import suppress

import httpx
from websockets.frames import Opcode

from tests.support.client import PATIENCE_S, fresh_name

PUBLIC_HOST = "chess.example.org"  # only ever a header: every connection goes to loopback
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "Y2hlc3NzaXRlIHRlc3RzIQ==",
}


def head(line="GET / HTTP/1.1", headers=None):
    """A request's head. A header whose value is None is left out."""
    headers = {"Host": "127.0.0.1", **(headers or {})}
    lines = [line, *(f"{name}: {value}" for name, value in headers.items() if value is not None)]
    return "\r\n".join([*lines, "", ""]).encode("latin-1")


def handshake(headers=None, path="/ws/chess/"):
    return head(f"GET {path} HTTP/1.1", UPGRADE | (headers or {}))


def frame(payload=b"", opcode=Opcode.TEXT, *, fin=True):
    """Masked with zeros, which leaves the payload as it is."""
    size = len(payload)
    if size < 126:
        length = bytes([0x80 | size])
    else:
        length = struct.pack("!BH", 0xFE, size) if size < 2**16 else struct.pack("!BQ", 0xFF, size)
    return bytes([fin << 7 | opcode]) + length + bytes(4) + payload


def packet(packet_type, **data):
    return frame(json.dumps({"type": packet_type, "data": data}).encode())


class Wire:
    """One connection, which reads only when asked and answers no pings."""

    def __init__(self, server, request, *, narrow=False):
        """`narrow` keeps the kernel from buffering megabytes for a client that does not read."""
        self.socket = socket.socket()
        if narrow:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        self.socket.settimeout(PATIENCE_S)
        self.socket.connect(("127.0.0.1", server.port))
        self._reader = self.socket.makefile("rb")
        with suppress(ConnectionError):  # refused before it was all sent
            self.send(request)

    @classmethod
    def open(cls, server, headers=None, **options):
        wire = cls(server, handshake(headers), **options)
        assert wire.status() == 101
        return wire

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self._reader.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)

    def status(self):
        """Reads a response's head. None if the server hung up instead."""
        with suppress(ConnectionError):
            if lines := list(iter(lambda: self._reader.readline().strip(), b"")):
                return int(lines[0].split()[1])
        return None

    def reset(self):
        """Hang up as a killed process does."""
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.__exit__()

    def rest(self):
        return self._reader.read()

    def frames(self):
        """Each opcode and payload, until the server hangs up."""
        with suppress(ConnectionError):
            while len(start := self._reader.read(2)) == 2:
                size = start[1]
                if size >= 126:
                    size = int.from_bytes(self._reader.read(2 if size == 126 else 8))
                yield start[0] & 0xF, self._reader.read(size)

    def until(self, packet_type):
        for opcode, payload in self.frames():
            if opcode == Opcode.TEXT and (found := json.loads(payload))["type"] == packet_type:
                return found["data"]
        raise AssertionError(f"The socket closed with no {packet_type}")

    def login(self, **credentials):
        self.send(packet("LoginC2S", **credentials))
        return self.until("LoginResultS2C")

    def closed(self):
        for opcode, payload in self.frames():
            if opcode == Opcode.CLOSE:
                return int.from_bytes(payload[:2]), payload[2:].decode()
        return 1006, ""


def status_of(server, request):
    with Wire(server, request) as wire:
        return wire.status()


def fetch(server, path="/", headers=None, method="GET", **options):
    with httpx.Client(trust_env=False, verify=False, timeout=PATIENCE_S) as http:
        return http.request(method, server.url + path, headers=headers, **options)


def join_as_guest(server, headers=None):
    """Through the form, and gives its response."""
    form = fetch(server, "/accounts/guest/", headers)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
    headers = {"Cookie": f"csrftoken={form.cookies['csrftoken']}", **(headers or {})}
    fields = {"csrfmiddlewaretoken": token, "name": fresh_name()}
    return fetch(server, "/accounts/guest/", headers, "POST", data=fields)
