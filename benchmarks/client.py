"""A chess client that costs far less than the server it measures."""

import asyncio
import json
from typing import Any

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

CHESS = "ws/chess/"
TIMEOUT_S = 120


def frame(packet_type: str, **data: Any) -> bytes:
    return json.dumps({"type": packet_type, "data": data}).encode()


class Client(WSListener):
    """Parses only the packets that something is waiting for."""

    farewell = ""  # the server's close code and reason

    def __init__(self) -> None:
        self._awaited: dict[bytes, asyncio.Future[Any]] = {}

    async def connect(self, port: int, path: str = CHESS) -> None:
        self.transport, _self = await ws_connect(
            lambda: self, f"ws://127.0.0.1:{port}/{path}", websocket_handshake_timeout=TIMEOUT_S
        )

    async def disconnect(self) -> None:
        self.transport.disconnect()
        await self.transport.wait_disconnected()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self.on_payload(frame.get_payload_as_bytes())
        elif frame.msg_type == WSMsgType.CLOSE:
            self.farewell = f"{frame.get_close_code()}: {frame.get_close_message()!r}"

    def on_payload(self, payload: bytes) -> None:
        packet_type = payload[9 : payload.index(b'"', 9)]
        if future := self._awaited.pop(packet_type, None):
            future.set_result(json.loads(payload)["data"])

    def send(self, frame: bytes) -> None:
        self.transport.send(WSMsgType.TEXT, frame)

    def expect(self, packet_type: str) -> asyncio.Future[Any]:
        self._awaited[packet_type.encode()] = asyncio.get_running_loop().create_future()
        return self._awaited[packet_type.encode()]

    async def ask(self, packet_type: str, answer: str, **data: Any) -> Any:
        self.send(frame(packet_type, **data))
        reply = await asyncio.wait_for(self.expect(answer), TIMEOUT_S)
        if reply.get("error"):
            raise RuntimeError(reply["error"])
        return reply
