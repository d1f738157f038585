import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.exceptions import ChannelFull
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.layers import get_channel_layer

from games.sockets.layer import LocalLayer

NEWS = {"type": "news"}


@pytest.fixture
def layer():
    return LocalLayer(capacity=3)


async def test_a_groups_listeners_hear_at_once_in_the_order_they_joined(layer):
    heard = []
    for group, name in [("game", "white"), ("lobby", "idler"), ("game", "black")]:
        await layer.listen(group, lambda message, name=name: heard.append((name, message)))
    layer.publish("game", NEWS)
    assert heard == [("white", NEWS), ("black", NEWS)]


async def test_listening_twice_is_listening_once_and_leaving_leaves_nothing(layer):
    heard = []
    await layer.listen("game", heard.append)
    await layer.listen("game", heard.append)
    layer.publish("game", NEWS)
    layer.unlisten("game", heard.append)
    layer.unlisten("game", heard.append)
    layer.publish("game", NEWS)
    assert heard == [NEWS]
    assert layer._groups == {}


async def test_a_listener_may_leave_while_it_is_being_told(layer):
    heard = []

    def leave(_message):
        layer.unlisten("game", leave)

    await layer.listen("game", leave)
    await layer.listen("game", heard.append)
    layer.publish("game", NEWS)
    assert heard == [NEWS]


async def test_a_listener_that_fails_is_logged_and_the_rest_still_hear(layer, caplog):
    heard = []
    await layer.listen("game", lambda message: message["missing"])
    await layer.listen("game", heard.append)
    layer.publish("game", NEWS)
    assert heard == [NEWS]
    assert "KeyError" in caplog.text


async def test_a_thread_is_heard_only_while_the_layer_is_started(layer):
    heard = []
    await layer.listen("game", heard.append)
    await asyncio.to_thread(layer.publish_from_thread, "game", {"type": "early"})
    await layer.start()
    await asyncio.to_thread(layer.publish_from_thread, "game", NEWS)
    await layer.stop()
    await asyncio.to_thread(layer.publish_from_thread, "game", {"type": "late"})
    assert heard == [NEWS]


async def test_a_channel_keeps_its_messages_in_order_up_to_its_capacity(layer):
    channel = await layer.new_channel()
    for n in range(3):
        await layer.send(channel, {"type": "news", "n": n})
    with pytest.raises(ChannelFull):
        await layer.send(channel, NEWS)
    assert [(await layer.receive(channel))["n"] for _n in range(3)] == [0, 1, 2]
    assert layer._queues == {}


async def test_a_full_channel_does_not_keep_a_message_from_its_group(layer):
    for channel in ("full", "free"):
        await layer.group_add("game", channel)
    for _n in range(3):
        await layer.send("full", {"type": "old"})
    await layer.group_send("game", NEWS)
    assert await layer.receive("free") == NEWS


async def test_a_receiver_that_gives_up_does_not_strand_another(layer):
    quitter, stayer = (asyncio.create_task(layer.receive("work")) for _n in range(2))
    await asyncio.sleep(0)
    quitter.cancel()
    await asyncio.sleep(0)
    await layer.send("work", NEWS)
    assert await asyncio.wait_for(stayer, 5) == NEWS


async def test_a_flush_forgets_groups_and_messages_but_not_who_is_waiting(layer):
    await layer.group_add("game", "queued")
    await layer.send("queued", {"type": "old"})
    waiting = asyncio.create_task(layer.receive("waiting"))
    await asyncio.sleep(0)
    await layer.flush()
    await layer.group_send("game", {"type": "unheard"})
    for channel in ("queued", "waiting"):
        await layer.send(channel, NEWS)
    assert await layer.receive("queued") == await asyncio.wait_for(waiting, 5) == NEWS


async def test_names_that_channels_forbids_are_refused(layer):
    with pytest.raises(TypeError):
        await layer.send("no spaces", NEWS)
    with pytest.raises(TypeError):
        await layer.group_add("no spaces", "channel")


class Chat(AsyncJsonWebsocketConsumer):
    groups = ["chat"]

    async def receive_json(self, content):
        await self.channel_layer.group_send("chat", {"type": "said", "words": content})

    async def said(self, message):
        await self.send_json(message["words"])


@pytest.mark.django_db(transaction=True)  # Channels tidies connections at every message
async def test_a_stock_consumer_works_on_the_sites_layer():
    assert isinstance(get_channel_layer(), LocalLayer)
    sockets = [ApplicationCommunicator(Chat.as_asgi(), {"type": "websocket"}) for _n in range(2)]
    for socket in sockets:
        await socket.send_input({"type": "websocket.connect"})
        assert (await socket.receive_output(15))["type"] == "websocket.accept"
    await sockets[0].send_input({"type": "websocket.receive", "text": '"check"'})
    for socket in sockets:
        assert (await socket.receive_output(15))["text"] == '"check"'
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(15)
    assert "chat" not in get_channel_layer()._groups
