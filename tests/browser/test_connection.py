import asyncio
import re

import chess
import pytest
from playwright.async_api import expect

from tests.browser.table import exchange, hears, is_told, moves, moves_sent
from tests.browser.visitor import GAME_URL, Visitor, Wire, play
from tests.support.client import PASSWORD, start_game


async def test_a_reload_returns_to_the_game_with_the_clock_running(pair):
    white, black = pair
    await white.start_game(black, time="3+0")
    await play(white, black, "e2e4 c7c5")
    await white.sees_moves("e4 c5")
    await white.page.reload()
    await white.sees_pieces(e4="P", c5="p")
    await expect(white.page.locator(".white .clock.running")).to_have_text(re.compile(r"^2:5\d$"))
    await white.drag("g1f3")
    await black.sees_moves("e4 c5 Nf3")


async def test_a_move_made_while_the_server_is_down_is_played_when_it_returns(server, pair):
    white, black = pair
    await white.start_game(black)
    await play(white, black, "e2e4 c7c5")
    await white.sees_moves("e4 c5")
    await asyncio.to_thread(server.stop)
    await expect(white.page.locator("#reconnecting")).to_be_visible()
    await white.drag("g1f3")
    await white.sees_moves("e4 c5 Nf3")
    await asyncio.to_thread(server.start)
    await black.drag("d7d6")
    await white.sees_moves("e4 c5 Nf3 d6")
    await expect(white.page.locator("#reconnecting")).to_be_hidden()


async def test_a_move_lost_on_its_way_is_sent_again_after_a_reload(pair):
    white, black = pair
    wire = await Wire.tap(white)
    await white.start_game(black)
    wire.loses_outgoing = True
    await white.drag("e2e4")
    await white.sees_moves("e4")
    await black.sees_moves("")
    wire.loses_outgoing = False
    await white.page.reload()
    await black.sees_moves("e4")


@pytest.mark.parametrize("arrives", [False, True], ids=["just before", "just after"])
async def test_a_move_is_played_once_if_the_link_is_cut_as_the_server_gets_it(sit, arrives):
    ann, rival = await sit(tapped=True)
    await exchange(ann, rival, "e2e4 e7e5")
    ann.wire.loses_incoming, ann.wire.loses_outgoing = True, not arrives
    await ann.click_move("g1f3")
    await ann.sees_moves("e4 e5 Nf3")
    if arrives:
        await hears(rival, "g1f3")
    await ann.wire.cut()
    await is_told(ann, "Reconnecting")
    ann.wire.loses_incoming = ann.wire.loses_outgoing = False
    if not arrives:
        await hears(rival, "g1f3")
    await ann.connected()
    await moves(rival, "b8c6")
    await ann.sees_moves("e4 e5 Nf3 Nc6")
    await expect(ann.toasts).to_be_empty()


async def test_a_move_sent_again_after_a_reload_claims_no_thinking_time(sit):
    ann, rival = await sit()
    await exchange(ann, rival, "e2e4 e7e5")
    await ann.page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    await ann.click_move("g1f3")
    await ann.sees_moves("e4 e5 Nf3")
    await ann.page.reload()
    await hears(rival, "g1f3")
    await moves(rival, "b8c6")
    await ann.sees_moves("e4 e5 Nf3 Nc6")
    assert moves_sent(ann)[-1] == {"gameId": rival.game_id, "ply": 3, "uci": "g1f3"}


async def test_a_silent_link_is_noticed_and_the_board_catches_up(pair):
    white, black = pair
    wire = await Wire.tap(white)
    await white.start_game(black)
    wire.loses_incoming = True
    await white.drag("e2e4")
    await black.drag("e7e5")
    await expect(white.page.locator("#reconnecting")).to_be_visible()
    wire.loses_incoming = False
    await white.sees_moves("e4 e5")
    await white.drag("g1f3")
    await black.sees_moves("e4 e5 Nf3")
    await expect(white.toasts).to_be_empty()


async def test_a_spectator_who_keeps_rejoining_a_fast_game_has_the_servers_moves(log_in, visit):
    white, black, spectator = await log_in(), await log_in(), await visit()
    game_id = (await start_game(white, black))["id"]
    await spectator.open(f"/games/{game_id}")
    board, sans = chess.Board(), []
    for ply in range(50):
        # Pawns first, so that no position comes twice.
        move = min(board.legal_moves, key=lambda m: (board.piece_type_at(m.from_square), m.uci()))
        sans.append(board.san_and_push(move))
        # A tab that wakes joins afresh.
        wake = "document.dispatchEvent(new Event('visibilitychange'))"
        rejoining = spectator.page.evaluate(wake) if ply % 10 else spectator.page.reload()
        await asyncio.gather(moves((white, black)[ply % 2], move.uci()), rejoining)
        await spectator.sees_moves(" ".join(sans))
    pieces = {chess.square_name(at): piece.symbol() for at, piece in board.piece_map().items()}
    await spectator.sees_pieces(**dict.fromkeys(chess.SQUARE_NAMES) | pieces)


async def test_an_invite_accepted_while_the_link_was_down_still_opens_the_game(pair):
    ann, bob = pair
    wire = await Wire.tap(ann)
    await ann.open("/")
    await ann.invite(bob)
    await expect(ann.button("Withdraw")).to_be_visible()
    wire.loses_incoming = True
    await bob.button("Accept").click()
    await bob.page.wait_for_url(GAME_URL)
    await wire.cut()
    wire.loses_incoming = False
    await expect(ann.page).to_have_url(bob.page.url)


async def test_news_of_another_game_is_ignored_and_a_refused_move_goes_back(pair):
    white, black = pair
    wire = await Wire.tap(white)
    url = await white.start_game(black)
    wire.inject("MoveS2C", gameId="another1", ply=1, uci="a2a3", clocks=None)
    wire.loses_outgoing = True
    await white.drag("e2e4")
    await white.sees_moves("e4")
    wire.inject("MoveResultS2C", gameId=url[-8:], error="Not now.", ply=None)
    await expect(white.toasts).to_have_text("Not now.")
    await white.sees_pieces(e2="P", e4=None, a2="P")


async def test_an_absence_counts_down_to_a_claim_and_ends_on_return(pair):
    white, black = pair
    wire = await Wire.tap(white)
    url = await white.start_game(black)
    await play(white, black, "e2e4 e7e5")
    await white.sees_moves("e4 e5")
    await black.page.goto("about:blank")
    await expect(white.prompt).to_have_text(re.compile(r"is away.*claim the game in 1:[01]\d"))

    # The real wait is 80 seconds, which the server still insists on.
    wire.inject("AwayS2C", gameId=url[-8:], color="BLACK", claimInMs=0)
    await white.button("Claim the win").click()
    await expect(white.toasts).to_contain_text("not been away long enough")
    await black.open(url)
    await expect(white.prompt).to_have_text("Your turn")


async def test_signing_out_in_one_tab_signs_out_the_other(guest):
    person = await guest()
    other_tab = Visitor(await person.page.context.new_page())
    await other_tab.open("/")
    await person.open("/games/")
    await person.page.locator(".menu summary").click()
    await person.button("Sign out").click()
    for tab in (person, other_tab):
        await expect(tab.page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
        await expect(tab.page).to_have_url("/")


async def test_a_kick_from_the_admin_shows_its_reason_and_the_page_stays_off(server, pair, visit):
    white, black = pair
    await white.start_game(black)
    await asyncio.to_thread(server.create_admin, "warden", PASSWORD)
    admin = (await visit()).page
    await admin.goto(f"/accounts/login/?next=/admin/accounts/user/%3Fq={black.name}")
    await admin.fill("[name=username]", "warden")
    await admin.fill("[name=password]", PASSWORD)
    await admin.get_by_role("button", name="Sign in").click()
    await admin.check("[name=_selected_action]")
    await admin.select_option("[name=action]", "kick")
    await admin.click("[name=index]")
    await admin.fill("[name=reason]", "<b>Lunch</b> is over")
    reconnections = []
    black.page.on("websocket", lambda socket: reconnections.append(socket))
    await admin.click("[name=answered]")

    await expect(black.page.get_by_role("dialog")).to_contain_text("<b>Lunch</b> is over")
    await black.page.evaluate("dispatchEvent(new Event('online'))")
    # This shows after two seconds, which is several retries' worth.
    await expect(white.prompt).to_contain_text("Your opponent is away")
    assert reconnections == []
    await black.button("Reload the page").click()
    await expect(white.prompt).to_have_text("Your turn")
