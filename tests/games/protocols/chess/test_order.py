"""A client that uses none of our additions, against the real servers."""

import pytest

from tests.support.client import LISTS, PASSWORD, Client, fresh_name
from tests.support.server import COMMANDS, Server

START = ["StartGameS2C", "GameS2C", "BoardS2C"]
STATE = ["GameS2C", "MoveS2C", "BoardS2C"]


@pytest.fixture(scope="module", params=COMMANDS)
def server(request, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("order"), request.param) as server:
        yield server


async def hears(client, *packet_types):
    """Exactly these, in this order, the lists aside. Returns their data by type."""
    heard = {packet_type: await client.expect(packet_type) for packet_type in packet_types}
    assert await client.drain() == []
    return heard


async def log_in(server, name=None):
    client = await Client.connect(server.socket_url)
    client.name = name or fresh_name()
    await client.send("LoginC2S", username=client.name, password=PASSWORD, clientVersion="1.0")
    greeting = [await client.receive() for _packet in range(3)]
    assert [packet_type for packet_type, _data in greeting] == ["LoginResultS2C", *LISTS[:2]]
    assert greeting[0][1]["error"] is None
    client.users, client.games = greeting[1][1], greeting[2][1]
    return client


async def move(client, source, target):
    await client.send("RequestMovesC2S", x=source[0], y=source[1])
    targets = [(m["targetPos"]["x"], m["targetPos"]["y"]) for m in await client.expect("MovesS2C")]
    await client.send("MoveC2S", committedMoveIndex=targets.index(target))


@pytest.fixture
async def pair(server):
    """White and black, after Create, Accept, the start and 1. f3."""
    white, black = await log_in(server), await log_in(server)
    await white.send(
        "CreateGameC2S",
        cpuOpponent=False,
        requestedOpponent=black.name,
        ownColor="white",
        maxSecondsPerMove=0,
        spectatingEnabled=True,
    )
    game_id = (await hears(white, "CreateGameResultS2C"))["CreateGameResultS2C"]["gameId"]
    invite = (await hears(black, "InviteS2C"))["InviteS2C"]
    assert invite["initiator"] == invite["gameInfo"]["whitePlayer"]["username"] == white.name
    assert invite["gameInfo"]["blackPlayer"]["username"] == black.name

    await black.send("InviteResponseC2S", gameId=game_id, accept=True)
    assert (await hears(black, "JoinGameS2C", *START))["JoinGameS2C"] == {"gameId": game_id}
    joined = (await hears(white, "UserJoinedS2C", *START))["UserJoinedS2C"]
    assert (joined["username"], joined["status"], joined["gameId"]) == (
        black.name,
        "PLAYING",
        game_id,
    )

    await move(white, (5, 1), (5, 2))
    await hears(white, "MoveResultS2C", "MoveS2C", "BoardS2C")
    await hears(black, "MoveS2C", "BoardS2C")
    white.game_id = game_id
    return white, black


def names(users):
    return [user["username"] for user in users]


async def test_login_gives_the_newcomer_both_lists_and_the_others_a_new_one(server):
    first = await log_in(server)
    second = await log_in(server)
    assert {first.name, second.name} <= set(names(second.users))
    await first.until("UserListS2C", lambda users: second.name in names(users))


async def test_login_with_a_live_game_puts_the_player_back_in_it(server, pair):
    white, black = pair
    await black.close()
    black = await log_in(server, black.name)
    assert (await hears(black, *STATE))["MoveS2C"]["color"] == "WHITE"
    await move(black, (4, 6), (4, 4))
    assert (await hears(white, "MoveS2C", "BoardS2C"))["MoveS2C"]["color"] == "BLACK"


async def test_the_end_comes_last(pair):
    white, black = pair
    await move(black, (4, 6), (4, 4))
    await hears(white, "MoveS2C", "BoardS2C")
    await move(white, (6, 1), (6, 3))
    await hears(black, "MoveResultS2C", "MoveS2C", "BoardS2C", "MoveS2C", "BoardS2C")
    await hears(white, "MoveResultS2C", "MoveS2C", "BoardS2C")
    await move(black, (3, 7), (7, 3))
    await hears(black, "MoveResultS2C", "MoveS2C", "BoardS2C", "GameEndedS2C")
    ended = (await hears(white, "MoveS2C", "BoardS2C", "GameEndedS2C"))["GameEndedS2C"]
    assert ended["mateKind"] == "CHECKMATE"
    assert (ended["winner"]["username"], ended["winner"]["gamesWon"]) == (black.name, 1)


async def test_a_refused_move_is_followed_by_the_state(pair):
    white, black = pair
    await move(white, (4, 6), (4, 4))
    assert (await hears(white, "MoveResultS2C", *STATE))["MoveResultS2C"]["error"]
    await hears(black)


async def test_a_spectator_gets_the_state_and_is_announced(server, pair):
    white, black = pair
    spectator = await log_in(server)
    assert white.game_id in [game["id"] for game in spectator.games]
    await spectator.send("SpectateGameC2S", gameId=white.game_id)
    await hears(spectator, "JoinGameS2C", *STATE)
    for player in pair:
        joined = (await hears(player, "UserJoinedS2C"))["UserJoinedS2C"]
        assert (joined["username"], joined["status"]) == (spectator.name, "SPECTATING")
    await move(black, (4, 6), (4, 4))
    await hears(spectator, "MoveS2C", "BoardS2C")


async def test_leaving_is_heard_before_the_end_and_the_new_list(pair):
    white, black = pair
    await move(black, (4, 6), (4, 4))
    await hears(white, "MoveS2C", "BoardS2C")
    await black.send("LeaveGameC2S", reason="Dinner")
    while (packet := await white.receive())[0] in LISTS:
        assert packet[0] == "GamesS2C" or status_of(black, packet[1]) == "PLAYING"
    assert (packet[0], packet[1]["reason"]) == ("UserLeftS2C", "Dinner")
    assert (await white.receive())[1]["mateKind"] == "RESIGNATION"
    await white.until("UserListS2C", lambda users: status_of(black, users) == "ONLINE")


def status_of(client, users):
    return next(user["status"] for user in users if user["username"] == client.name)


async def test_a_kick_closes_the_socket_and_the_others_get_the_new_list(server):
    other, kicked = await log_in(server), await log_in(server)
    await other.until("UserListS2C", lambda users: kicked.name in names(users))
    server.manage("kick", kicked.name, "--reason", "Enough")
    assert await kicked.expect("KickS2C") == {"initiator": "Server", "reason": "Enough"}
    assert await kicked.closed() == (4001, "kicked")
    await other.until("UserListS2C", lambda users: kicked.name not in names(users))
