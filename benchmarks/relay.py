"""The floor for any server on this stack: take a frame, send three, judge and store nothing."""

import sys
from collections import defaultdict
from typing import Any

import uvicorn

# As long as the real ones.
RESULT = '{"type":"MoveResultS2C","data":"%s"}' % ("." * 40)
MOVE = '{"type":"MoveS2C","data":"%s"}' % ("." * 240)

rooms: dict[str, list[Any]] = defaultdict(list)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    await receive()
    await send({"type": "websocket.accept"})
    room = rooms[scope["path"]]
    room.append(send)
    while (await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": RESULT})
        for member in room:
            await member({"type": "websocket.send", "text": MOVE})
    room.remove(send)


if __name__ == "__main__":
    uvicorn.run(
        application,
        host="127.0.0.1",
        port=int(sys.argv[1].rpartition(":")[2]),
        loop="uvloop",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        lifespan="off",
        log_level="error",
    )
