"""Every role against a pupil, in everything that a socket can do but chat."""

from accounts.models import Pupil
from games.live import listing
from tests.games.policy.asking import (
    CIRCLE,
    STRANGERS,
    answers,
    error,
    first_lists,
    invite,
    kicked,
    seek,
)
from tests.support.client import start_game


async def test_only_their_circle_finds_pupils_in_the_lists(site, cast):
    pupil, classmate = await cast.chess("pupil", "classmate")
    await start_game(*await cast.chess("member", "other member"))
    await seek(pupil)
    for role in *CIRCLE, *STRANGERS, None:
        client = await site.extended(
            **{"token": cast.tokens[role]} if role else {"watchOnly": True}
        )
        people, _players, seekers = map(cast.roles_of, await first_lists(client))
        assert ("pupil" in people, "pupil" in seekers) == (role in CIRCLE,) * 2, role

    await start_game(pupil, classmate)
    for role in *CIRCLE, *STRANGERS:
        _people, players, _seekers = await first_lists(*await cast.chess(role))
        assert ("pupil" in cast.roles_of(players)) == (role in CIRCLE), role
        assert "member" in cast.roles_of(players)
    people, _players, _seekers = await first_lists(*await cast.chess("pupil"))
    assert cast.roles_of(people) == {"pupil", *CIRCLE}


async def test_no_crowd_pushes_a_class_out_of_its_lists_nor_a_class_the_crowd(
    site, cast, monkeypatch
):
    for cap, size in {"MAX_PEOPLE": 3, "MAX_GAMES": 1, "MAX_SEEKS": 1}.items():
        monkeypatch.setattr(listing, cap, size)
    monkeypatch.setattr("games.live.lobby.SHARED_FOR_S", 0)
    await start_game(*await cast.chess("member", "other member"))
    [teacher] = await cast.chess("teacher")
    await seek(teacher, maxSecondsPerMove=20)
    await start_game(*await cast.chess("pupil", "classmate"))
    await seek(*await cast.chess("other pupil"))

    lists = await first_lists(await site.extended(watchOnly=True))
    members = {"member", "other member"}
    assert [*map(cast.roles_of, lists)] == [members | {"teacher"}, members, {"teacher"}]

    for _crowd in range(3):
        newest = await site.extended()
    await seek(newest, maxSecondsPerMove=30)
    lists = await first_lists(*await cast.chess("pupil", watchOnly=True))
    players = {"pupil", "classmate"}
    assert [*map(cast.roles_of, lists)] == [players | {"teacher"}, players, {"teacher"}]


async def test_an_audience_shares_one_encoding_of_the_lists(site, cast):
    await cast.chess("pupil", "classmate", "member", "other member", "guest")
    read = await site.worker.lobbies["chess"].for_newcomer()
    snapshots = [read.seen_with(visit.permit) for visit in site.worker.warden.holders]
    assert (len(snapshots), len({id(each) for each in snapshots})) == (5, 2)


async def test_to_a_stranger_a_pupils_name_is_nobodys(site, cast):
    [pupil] = await cast.chess("pupil")
    for role in *CIRCLE, *STRANGERS:
        [client] = await cast.chess(role)
        unknown = await invite(client, "nobody-at-all")
        assert await invite(client, pupil.name) == (None if role in CIRCLE else unknown), role
        assert ("InviteS2C" in dict(await pupil.drain())) == (role in CIRCLE)
        assert (await invite(pupil, client.name) is None) == (role in CIRCLE), role

    busy, _opponent = await site.game()
    assert await invite(busy, pupil.name) == await invite(busy, "nobody-at-all")


async def test_only_their_circle_takes_a_pupils_seek_or_link_or_gives_them_one(cast):
    [pupil] = await cast.chess("pupil")
    expired = await error(pupil, "AcceptSeekC2S", seekId="00000000")
    offers = [(await seek(pupil, private=private))["seekId"] for private in (False, True)]
    for role in STRANGERS:
        [stranger] = await cast.chess(role)
        for offer in offers:
            assert await error(stranger, "AcceptSeekC2S", seekId=offer) == expired, role
        link = (await seek(stranger, private=True))["seekId"]
        assert await error(pupil, "AcceptSeekC2S", seekId=link) == expired, role
    await answers(pupil, "LeaveGameC2S")

    for friend in await cast.chess(*CIRCLE):
        link = (await seek(pupil, private=True))["seekId"]
        assert "StartGameS2C" in await answers(friend, "AcceptSeekC2S", seekId=link)
        await pupil.until("StartGameS2C")
        await answers(pupil, "AbortC2S")


async def test_a_pupil_is_paired_past_any_number_of_waiting_strangers(cast, monkeypatch):
    monkeypatch.setattr("games.live.seeks.TRIED_AT_ONCE", 1)
    *waiting, classmate = await cast.chess("member", "other pupil", "pupil", "classmate")
    for client in waiting:
        assert "StartGameS2C" not in await answers(client, "SeekC2S")
    game = (await answers(classmate, "SeekC2S"))["GameS2C"]
    players = (game[color]["username"] for color in ("whitePlayer", "blackPlayer"))
    assert cast.roles_of(players) == {"pupil", "classmate"}


async def test_to_a_stranger_a_pupils_game_does_not_exist_live_or_finished(site, cast):
    pupil, teacher = await cast.chess("pupil", "teacher")
    await start_game(pupil, teacher)
    roles = ("classmate", "staff", *STRANGERS)
    clients = [*await cast.chess(*roles), await site.extended(watchOnly=True)]
    unknown = await error(clients[0], "SpectateGameC2S", gameId="00000000")
    for _live_then_finished in range(2):
        for role, client in zip([*roles, None], clients, strict=True):
            found = await answers(client, "SpectateGameC2S", gameId=pupil.game_id)
            if role in CIRCLE:
                assert "GameS2C" in found
            else:
                assert found == {"ErrorS2C": {"message": unknown}}, role
        await answers(pupil, "ResignC2S")


async def test_a_pupil_watches_a_public_game_unseen_by_strangers(cast):
    member, teacher, pupil = await cast.chess("member", "teacher", "pupil")
    await start_game(member, teacher)
    assert "GameS2C" in await answers(pupil, "SpectateGameC2S", gameId=member.game_id)
    await answers(pupil, "LeaveGameC2S")
    assert [packet for packet, _data in await teacher.drain()] == ["UserJoinedS2C", "UserLeftS2C"]
    assert await member.drain() == []


async def test_closing_a_class_reaches_lists_spectators_invites_and_rematches(cast):
    await cast.switch_class(open_to_site=True)
    roles = ("pupil", "member", "guest", "teacher", "classmate", "other member")
    pupil, member, guest, teacher, classmate, lobbyist = await cast.chess(*roles)
    await start_game(pupil, member)
    for spectator in guest, teacher:
        await answers(spectator, "SpectateGameC2S", gameId=pupil.game_id)
    await lobbyist.until("GamesS2C", lambda games: len(games) == 1)
    invite_id = await lobbyist.invite(classmate)
    await cast.switch_class(open_to_site=False)

    assert "no longer open" in await kicked(guest)
    await lobbyist.until("GamesS2C", lambda games: games == [])
    assert await error(classmate, "InviteResponseC2S", gameId=invite_id, accept=True)
    assert (await pupil.try_move("e2e4"))["error"] is None
    await teacher.until("MoveS2C")
    await answers(pupil, "ResignC2S")
    assert "GameS2C" in await answers(member, "SpectateGameC2S", gameId=pupil.game_id)
    for player in pupil, member:
        assert await error(player, "RematchC2S", gameId=pupil.game_id)


async def test_a_teacher_or_staff_member_who_is_removed_stops_watching(cast):
    pupil, classmate, teacher, staff = await cast.chess("pupil", *CIRCLE)
    await start_game(pupil, classmate)
    for spectator in teacher, staff:
        await answers(spectator, "SpectateGameC2S", gameId=pupil.game_id)
    cast.users["staff"].is_staff = False
    await cast.change(cast.users["staff"].save)
    assert "no longer open" in await kicked(staff)
    await cast.change(cast.classroom.teachers.clear)
    assert "no longer open" in await kicked(teacher)


async def test_a_pupils_chess_rating_starts_lower(cast):
    game = await start_game(*await cast.chess("open pupil", "member"), rated=True)
    assert (game["whiteRating"]["value"], game["blackRating"]["value"]) == (800, 1500)
    seats = cast.users["open pupil"].seats.values_list("deviation", flat=True)
    assert await cast.change(seats.get) == 400


async def test_backgammon_lists_joins_and_pairs_a_pupil_within_their_circle(site, cast):
    [pupil] = await cast.gammon("pupil")
    expired = await pupil.refusal("join", id="00000000")
    await pupil.send("seek")
    seek_id = (await pupil.expect("seeking"))["id"]
    looker = await site.gammon()
    await looker.send("lobby")
    assert (await looker.expect("lobby"))["seeks"] == []

    for stranger in [*await cast.gammon(*STRANGERS), await site.gammon_player(pub=None)]:
        assert stranger.lobby["seeks"] == []
        assert await stranger.refusal("join", id=seek_id) == expired
        await stranger.send("seek")
        assert await pupil.refusal("join", id=(await stranger.expect("seeking"))["id"]) == expired
        await stranger.send("cancel")
        await stranger.expect("cancelled")
    friends = await cast.gammon(*CIRCLE)
    assert all([each["id"] for each in friend.lobby["seeks"]] == [seek_id] for friend in friends)
    await friends[0].send("seek")
    assert (await pupil.until("matched"))["opponent"]["name"] == cast.users["classmate"].name


async def test_a_name_that_could_be_a_message_does_not_reach_a_pupil_without_chat(site, cast):
    guest = await site.gammon_player(name="write to me at")
    await guest.send("seek")
    seek_id = (await guest.expect("seeking"))["id"]
    pupil, member = await cast.gammon("open pupil", "member")
    assert (len(pupil.lobby["seeks"]), len(member.lobby["seeks"])) == (0, 1)
    assert "write to me" not in await pupil.refusal("join", id=seek_id)
    await pupil.send("seek")
    await pupil.expect("seeking")

    classroom = await cast.change(
        lambda: Pupil.objects.get(user=cast.users["open pupil"]).classroom
    )
    classroom.chat = True
    await cast.change(classroom.save)
    await site.worker.tend_invites()
    await pupil.until("matched")
