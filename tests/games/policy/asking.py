"""Requests on the chess socket, each with its answer."""

CIRCLE = ("classmate", "teacher", "staff")
STRANGERS = ("other pupil", "other teacher", "open pupil", "member", "guest")


async def answers(client, packet_type, **data):
    """By type, the last of each."""
    await client.drain()
    await client.send(packet_type, **data)
    return dict(await client.drain())


async def error(client, packet_type, **data):
    found = await answers(client, packet_type, **data)
    if "ErrorS2C" in found:
        return found["ErrorS2C"]["message"]
    return found.get("CreateGameResultS2C", {}).get("error")


async def invite(client, name):
    return await error(client, "CreateGameC2S", requestedOpponent=name)


async def seek(client, **terms):
    return (await answers(client, "SeekC2S", **terms))["SeekResultS2C"]


async def first_lists(client):
    """The names in the lists that follow a login: of people, players and seekers."""
    users, games, seeks = [
        await client.until(f"{each}S2C") for each in ("UserList", "Games", "Seeks")
    ]
    return (
        [user["username"] for user in users],
        [game[color]["username"] for game in games for color in ("whitePlayer", "blackPlayer")],
        [each["user"]["username"] for each in seeks],
    )


async def kicked(client):
    return (await client.until("KickS2C"))["reason"]
