"""Every kind of message, valid and then damaged, from players in a game and out of one.

Nothing may fail inside the server, and whatever it sends must fit the published schemas.
"""

import json
from random import Random

import msgspec
import pytest
from django.utils import timezone

from accounts import keys
from accounts.models import Budget
from tests.fuzz.damage import damaged_json
from tests.support import schemas
from tests.support.puzzles import BACK_RANK, MAKES_THE_POINT, opening_three_one, set_daily
from tests.support.site import Loopback

pytestmark = pytest.mark.usefixtures("unthrottled")


@pytest.fixture
async def heard(site, monkeypatch, settings, caplog):
    """The frames that the server sends."""
    settings.EMAIL_AVAILABLE = True  # letters are queued, and nothing here sends them
    await site.database(set_daily, "chess", BACK_RANK)
    await site.database(set_daily, "backgammon", opening_three_one())
    frames, recv = set(), Loopback.recv

    async def noting(socket):
        frames.add(frame := await recv(socket))
        return frame

    monkeypatch.setattr(Loopback, "recv", noting)
    yield frames
    assert not [record.exc_info for record in caplog.get_records("call") if record.exc_info]


def chess_packets(game_id, opponent):
    terms = {
        "ownColor": "BLACK",
        "maxSecondsPerMove": 60,
        "clock": {"initial": 300, "increment": 2},
        "rated": False,
        "variant": "STANDARD",
        "initialFen": BACK_RANK.fen,
    }
    return {
        "PuzzleC2S": {},
        "PuzzleAttemptC2S": {"moves": BACK_RANK.moves[1::2], "date": str(timezone.now().date())},
        "PingC2S": {},
        "RequestMovesC2S": {"x": 1, "y": 0},
        "MoveC2S": {"uci": "e2e4", "ply": 1, "thinkMs": 20, "gameId": game_id},
        "ChatC2S": {"text": "Good luck", "gameId": game_id},
        "OfferDrawC2S": {},
        "DeclineDrawC2S": {},
        "OfferTakebackC2S": {},
        "AnswerTakebackC2S": {"accept": True},
        "WithdrawTakebackC2S": {},
        "ClaimC2S": {"draw": True},
        "SpectateGameC2S": {"gameId": game_id},
        "AbortC2S": {},
        "ResignC2S": {},
        "LeaveGameC2S": {"reason": "Goodbye"},
        "RematchC2S": {"gameId": game_id},
        "CreateGameC2S": {"requestedOpponent": opponent, **terms},
        "InviteResponseC2S": {"gameId": game_id, "accept": False},
        "WithdrawInviteC2S": {"gameId": game_id},
        "SeekC2S": {"private": False, **terms},
        "AcceptSeekC2S": {"seekId": game_id},
        "CancelSeekC2S": {"seekId": game_id},
        "LoginC2S": {"username": "Ann", "extended": True},
    }


async def test_chess(site, heard):
    random = Random(0)
    white, black = await site.game()
    classic = await site.classic(token=white.token)
    packets = chess_packets(white.game_id, black.name)
    assert set(packets) == set(schemas.validators("chess", "client"))
    del packets["LoginC2S"]  # its answer ends a `drain`, and test_chess_logins has it

    for kind, data in packets.items():
        schemas.check("chess", "client", json.dumps({"type": kind, "data": data}))
        for each in [*(damaged_json(data, random) for _n in range(12 * len(data))), data]:
            await random.choice([white, classic]).send(kind, **each)
        await white.send(kind, **data)
        for client in (white, classic, black):
            await client.drain()

    kinds = {schemas.check("chess", "server", frame) for frame in heard}
    assert {"PuzzleResultS2C", "MoveS2C", "BoardS2C", "InviteS2C", "SeekPostedS2C"} <= kinds


async def test_chess_logins(site, heard):
    random, admitted = Random(0), 0
    token = (await site.account()).token
    for number in range(120):
        who = random.choice([{"username": f"Guest{number}"}, {"token": token}])
        login = who | {"extended": True, "watchOnly": False, "inviteCode": "code"}
        fields = damaged_json(login, random)
        client = site.connect()
        await client.send("LoginC2S", **fields)
        if "\\ud800" not in json.dumps(fields):  # which is malformed JSON, and so ignored
            admitted += (await client.expect("LoginResultS2C"))["error"] is None
        await client.close()
    assert 10 < admitted < 110


def backgammon_messages(client):
    hops = msgspec.to_builtins(MAKES_THE_POINT)
    email = {"email": "ann@example.org"}
    move = {"type": "play", "hops": client.game["legal"][0]}
    return {
        "puzzle": {},
        "puzzle-attempt": {"hops": list(hops), "date": str(timezone.now().date())},
        "account": {},
        "register": {"username": "Ann", "jwk": keys.to_jwk(client.key), "code": "", **email},
        "login-link": email,
        "subscribe": email,
        "email-prefs": {"daily": False, "forget": False},
        "email-status": {},
        "ack": {"sig": client.sign("ack", client.h0)},
        "sig": {"n": 2, "sig": client.sign("sig", client.head)},
        "entropy": {"x": client.next_link},
        "action": {"action": move, "expect": 2},
        "abandon": {},
        "hello": client.greeting(resumable=True),
        "lobby": {},
        "rematch": {},
        "seek": {"matchLength": 5, "clock": "speed", "beavers": True, "autoDoubleCap": 1},
        "cancel": {},
        "join": {"id": client.match_id},
        "delete-account": {"confirm": "delete my account"},
    }


async def test_backgammon(site, heard):
    random = Random(0)
    mover, other = sorted(await site.match(), key=lambda player: not player.decides)
    messages = backgammon_messages(mover)
    assert set(messages) == set(schemas.validators("backgammon", "client"))
    del messages["join"]  # its refusal ends a `drain`

    for t, fields in messages.items():
        schemas.check("backgammon", "client", json.dumps({"t": t, **fields}))
        for each in [*(damaged_json(fields, random) for _n in range(10 * len(fields))), fields]:
            # A hello gets a socket of its own, and a key with it, so that `mover` keeps its key.
            if t == "hello" and each is not fields:
                stranger = await site.gammon()
                await stranger.send(t, **damaged_json(stranger.greeting(), random))
                await stranger.drain()
                await stranger.close()
            else:
                await site.database(Budget.objects.all().delete)  # or mail's quota refuses first
                await mover.send(t, **each)
                await mover.drain()
        if t == "abandon":
            for player in (other, mover):
                await player.play_on()

    kinds = {schemas.check("backgammon", "server", frame) for frame in heard}
    assert {"puzzle-result", "email-status", "record", "seeking", "account-deleted"} <= kinds
