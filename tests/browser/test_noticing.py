"""What a person must be shown before it costs them a game."""

import re

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import PHONE, PROMOTING, exchange, is_told, moves
from tests.browser.visitor import GAME_URL
from tests.support.client import start_game

FEN = PROMOTING.format("b")


async def post_seeks(log_in, count):
    seekers = [await log_in() for _ in range(count)]
    for number, seeker in enumerate(seekers):
        await seeker.send("SeekC2S", clock={"initial": 1200 + 60 * number, "increment": 7})
        seeker.seek_id = (await seeker.until("SeekPostedS2C"))["seekId"]
    return seekers


async def test_a_player_who_watches_another_game_is_present_and_told_their_turn(sit, log_in):
    ann, rival = await sit()
    await exchange(ann, rival, "e2e4")
    other = await log_in()
    await other.send("CreateGameC2S", cpuOpponent=True, ownColor="WHITE")
    await ann.open(f"/games/{(await other.until('GameS2C'))['id']}")
    link = ann.page.locator("#return")
    await expect(link).to_have_text("Return to your game", use_inner_text=True)
    await moves(rival, "e7e5")
    await expect(link.get_by_text("Your turn!")).to_be_visible()
    await is_told(ann, "Your turn!")
    await ann.page.reload()
    await expect(ann.page).to_have_title(re.compile("^Your turn in your game"))
    await assert_accessible(ann.page)
    await moves(other, "d2d4")
    await expect(ann.page.locator(".moves button").first).to_have_text("d4")
    await rival.send("ResignC2S")
    assert (await rival.until("GameEndedS2C"))["winner"]["status"] == "ONLINE"
    await expect(link).to_be_hidden()


async def test_a_page_with_no_chess_socket_of_its_own_also_tells_a_player_their_turn(sit):
    ann, rival = await sit("BLACK")
    await moves(rival, "e2e4")
    link = ann.page.locator("#return")
    for path in ("/accounts/", "/backgammon/"):
        await ann.page.goto(path)
        await expect(link.get_by_text("Your turn!")).to_be_visible()
    sockets = []
    ann.page.on("websocket", lambda socket: sockets.append(socket.url))
    await ann.open("/leaderboard/")
    assert len(sockets) == 1


async def test_a_page_from_before_the_game_tells_a_player_their_turn(visit, sit, log_in):
    ann, white, black = await visit(), await log_in(), await log_in()
    await start_game(white, black)
    strangers_tab = await ann.page.context.new_page()
    await strangers_tab.goto(f"/games/{white.game_id}")
    await ann.join_as_guest("Latecomer")
    await ann.page.goto("/backgammon/fair-dice/")
    await ann.open("/")
    await sit(visitor=ann)
    await expect(strangers_tab.get_by_role("link", name="Your turn!")).to_be_visible()
    await moves(white, "d2d4")
    title = re.compile("^Your turn in your game · Black to move")
    await expect(strangers_tab).to_have_title(title)
    await strangers_tab.close()
    # Back shows the page as the browser kept it.
    for path in ("/", "/backgammon/fair-dice/"):
        await ann.page.go_back()
        await expect(ann.page).to_have_url(path)
    await expect(ann.page.get_by_text("Your turn!")).to_be_visible()


async def test_a_rematch_does_not_carry_off_a_tab_from_before_the_game(guest, sit):
    ann = await guest()
    tab = await ann.page.context.new_page()
    await tab.goto("/backgammon/check/")
    _ann, rival = await sit(visitor=ann)
    await expect(tab.get_by_role("link", name="Your turn!")).to_be_visible()
    await exchange(ann, rival, "e2e4 e7e5")
    await rival.send("ResignC2S")
    await rival.until("GameEndedS2C")
    await rival.send("RematchC2S", gameId=rival.game_id)
    await ann.page.get_by_role("button", name="Accept").click()
    rematch_id = (await rival.until("GameS2C"))["id"]
    await moves(rival, "d2d4")
    link = tab.get_by_role("link", name="Your turn!")
    await expect(link).to_have_attribute("href", re.compile(f"/games/{rematch_id}$"))
    await expect(tab).to_have_url("/backgammon/check/")


async def test_a_notice_does_not_cover_the_way_back(guest, sit):
    ann, _rival = await sit(visitor=await guest(**PHONE), tapped=True)
    for path in ("/", "/puzzles/"):
        await ann.open(path)
        ann.wire.inject("NoticeS2C", kind="announcement", id=1, message="Tea at five. " * 9)
        notice = ann.page.locator(".notice")
        await expect(notice).to_be_in_viewport()
        way_back = await ann.page.locator("#return").bounding_box()
        assert (await notice.bounding_box())["y"] > way_back["y"] + way_back["height"]


async def test_own_seeks_and_invites_are_in_view_in_a_full_lobby(guest, log_in):
    ann = await guest()
    seekers = await post_seeks(log_in, 12)
    await ann.page.click("[data-clock='30+0']")
    await expect(ann.page.locator(".seeks li").first).to_contain_text("Waiting for an opponent")
    await ann.page.locator(".colophon").scroll_into_view_if_needed()
    await seekers[0].send("CreateGameC2S", requestedOpponent=ann.name, initialFen=FEN)
    await expect(ann.button("Accept")).to_be_in_viewport()
    await expect(ann.page.locator(".invite .diagram piece")).to_have_count(6)
    await assert_accessible(ann.page)


async def test_a_click_on_a_seek_that_has_just_moved_is_ignored(guest, log_in):
    ann = await guest()
    first, _ = await post_seeks(log_in, 2)
    play = ann.page.get_by_role("button", name=re.compile(r": 21\+7"))
    await expect(play).to_be_enabled()
    sent = await play.evaluate_handle(
        """button => {
            const sent = [], send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (frame) {
                if (frame.includes('AcceptSeek')) sent.push(frame);
                else send.call(this, frame);
            };
            const list = button.closest('ul');
            new MutationObserver(() => button.click()).observe(list, { childList: true });
            return sent;
        }"""
    )
    await first.send("CancelSeekC2S", seekId=first.seek_id)
    await expect(ann.page.get_by_role("button", name=re.compile(r": 20\+7"))).to_have_count(0)
    assert await sent.json_value() == []
    await play.click()
    assert len(await sent.json_value()) == 1


async def test_a_seek_and_its_link_show_the_position_and_back_skips_the_link(guest, log_in):
    ann, host = await guest(**PHONE), await log_in()
    running, people = [
        await ann.page.locator(each).bounding_box() for each in (".running", ".people")
    ]
    assert running["y"] < people["y"]
    await host.send("SeekC2S", initialFen=FEN, ownColor="WHITE")
    seek = await host.until("SeekPostedS2C")
    assert seek["initialFen"] == FEN
    diagram = ann.page.get_by_role("img", name=FEN)
    await expect(diagram).to_be_visible()
    await diagram.scroll_into_view_if_needed()
    await ann.open(f"/play/{seek['seekId']}")
    await expect(diagram.locator("> *").first).to_have_class("white king")
    await expect(ann.page.get_by_text("Black moves first")).to_be_visible()
    await assert_accessible(ann.page)
    await ann.button("Play").click()
    await ann.page.wait_for_url(GAME_URL)
    await ann.page.go_back()
    await expect(ann.page).to_have_url("/")


async def test_a_finished_game_has_no_move_box_and_its_clocks_follow_the_moves(sit):
    ann, rival = await sit(clock={"initial": 600, "increment": 180})
    await exchange(ann, rival, "e2e4 e7e5 g1f3 b8c6")
    await rival.send("ResignC2S")
    await expect(ann.page.locator(".move-box")).to_be_hidden()
    clocks = ann.page.locator(".clock")
    more = re.compile("^1[2-9]:")
    await expect(clocks).to_have_text([more, more])
    await ann.page.keyboard.press("ArrowLeft")
    await expect(clocks).to_have_text([more, "10:00"])
    await ann.page.keyboard.press("Home")
    await expect(clocks).to_have_text(["10:00", "10:00"])
