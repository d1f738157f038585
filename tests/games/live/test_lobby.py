import asyncio
import gc
import weakref
from time import monotonic

from games.live import listing, lobby
from games.protocols.chess import lists
from tests.support.cast import make_game, make_user
from tests.support.stored_matches import make_match


def names(users):
    return [user["username"] for user in users]


async def test_a_full_list_always_includes_its_recipient(site, monkeypatch):
    for module in (listing, lists):
        monkeypatch.setattr(module, "MAX_PEOPLE", 3)
    first = await site.classic()
    for _newcomer in range(5):
        newest = await site.classic()
        users = await newest.expect("UserListS2C")
        assert newest.name in names(users)
        assert len(users) <= 3
    users = await first.until("UserListS2C", lambda users: len(users) == 3)
    assert first.name in names(users)


async def test_a_burst_of_logins_reaches_the_others_as_few_lists(site):
    observer = await site.classic()
    began = monotonic()
    await asyncio.gather(*(site.classic() for _newcomer in range(30)))
    lists = 1
    while len(await observer.expect("UserListS2C")) < 31:
        lists += 1
    assert lists <= 2 + (monotonic() - began) / lobby.MIN_PAUSE_S


async def test_a_person_with_two_sockets_is_listed_once_until_both_go(site):
    observer, ann = await site.classic(), await site.classic()
    other_tab = await site.classic(token=ann.token)
    assert sorted(names(await other_tab.expect("UserListS2C"))) == sorted([observer.name, ann.name])
    await ann.close()
    late = await site.classic()
    assert ann.name in names(await late.expect("UserListS2C"))
    await other_tab.close()
    await late.until("UserListS2C", lambda users: ann.name not in names(users))


async def test_a_closed_socket_is_freed_without_the_cycle_collector(site):
    white, _black = await site.game()
    gc.disable()
    try:
        viewers = [weakref.ref(viewer) for viewer in site.worker.lobbies["chess"].viewers]
        await white.close()
        await asyncio.sleep(0.5)  # for the lobby to finish a round
        assert sorted(viewer() is None for viewer in viewers) == [False, True]
    finally:
        gc.enable()


def test_the_computer_and_other_kinds_of_game_are_not_counted_as_playing(db):
    ann, bob, cy, di = map(make_user, ["Ann", "Bob", "Cyd", "Dina"])
    make_game(ann, bob)
    make_match(cy, "easy", events=0)
    make_match(di, "easy", events=0)
    assert [listing.read(kind).playing for kind in ("chess", "backgammon")] == [2, 2]
