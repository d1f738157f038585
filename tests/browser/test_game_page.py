"""What the game page shows and sounds besides the moves."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import PROMOTING, exchange, is_told
from tests.browser.visitor import GAME_URL
from tests.support.client import PASSWORD

# Each sound is known by its first note.
SOUNDS = {
    330: "move",
    520: "capture",
    350: "check",
    1175: "low",
    392: "start",
    659: "end",
    740: "offer",
}
LISTEN = """
    window.firstNotes = [];
    let sounding = false;
    // However slowly a busy machine's audio starts.
    Object.defineProperty(AudioContext.prototype, 'state', { value: 'running' });
    window.OscillatorNode = class extends OscillatorNode {
        constructor(context, options) {
            super(context, options);
            if (!sounding) firstNotes.push(options.frequency);
            sounding = true;
            queueMicrotask(() => (sounding = false));
        }
    };
"""


async def test_each_event_has_its_sound_until_muted_and_muting_is_remembered(guest, sit):
    ann = await guest()
    await ann.page.add_init_script(LISTEN)
    _, rival = await sit(visitor=ann, tapped=True)
    await exchange(ann, rival, "e2e4 d7d5 e4d5 e7e6")
    for left_ms in (9000, 5000):
        clocks = {"white": left_ms, "black": 9000, "running": "WHITE", "moveLimit": None}
        ann.wire.inject("ClocksS2C", gameId=rival.game_id, clocks=clocks)
    await is_told(ann, "You are low on time")
    await exchange(ann, rival, "f1b5")
    await rival.send("OfferDrawC2S")
    await ann.button("Accept").click()
    await ann.page.wait_for_function("() => firstNotes.includes(659)")
    heard = [SOUNDS[note] for note in await ann.page.evaluate("firstNotes")]
    assert " ".join(heard) == "start move move capture move low check offer end"

    await ann.button("Mute").click()
    await ann.open(ann.page.url)
    await expect(ann.button("Mute")).to_have_attribute("aria-pressed", "true")
    for step in ("Previous move", "Next move", "Mute"):
        await ann.button(step).click()
    await ann.page.wait_for_function("() => firstNotes.length")
    assert [SOUNDS[note] for note in await ann.page.evaluate("firstNotes")] == ["move"]


async def test_a_clock_ignores_jitter_follows_a_real_change_and_gains_its_increment_at_once(
    guest, sit
):
    ann = await guest()
    await ann.page.clock.install()
    _, rival = await sit(visitor=ann, tapped=True, clock={"initial": 600, "increment": 5})
    await exchange(ann, rival, "e2e4 e7e5")
    await ann.page.clock.pause_at(await ann.page.evaluate("Date.now() / 1000 + 1"))
    ann.wire.loses_outgoing = ann.wire.loses_incoming = True
    for white_ms, black_ms, faces in [
        (8050, 60_500, ["0:08.0", "1:00"]),
        (7850, 61_500, ["0:08.0", "1:01"]),
    ]:
        clocks = {"white": white_ms, "black": black_ms, "running": "WHITE", "moveLimit": None}
        ann.wire.inject("ClocksS2C", gameId=rival.game_id, clocks=clocks)
        await expect(ann.page.locator(".clock")).to_have_text(faces)
    await ann.page.keyboard.type("mnf3\n")
    await expect(ann.page.locator(".clock")).to_have_text(["0:13", "1:01"])


async def test_the_material_difference_follows_the_position_shown(sit):
    ann, rival = await sit()
    await exchange(ann, rival, "e2e4 d7d5 e4d5 d8d5 b1c3 a7a6 c3d5")
    white, black = (ann.page.locator(f".player.{color} .material") for color in ("white", "black"))
    await expect(white).to_have_accessible_name("Extra material: white queen, +9")
    await expect(black).to_be_hidden()
    await ann.page.locator(".moves button", has_text="exd5").click()
    await expect(white).to_have_text("+1")
    await expect(white.locator("piece.pawn")).to_have_count(1)


async def test_the_right_button_draws_arrows_and_circles_and_a_click_wipes_them(sit):
    ann, _rival = await sit()
    mouse, shapes = ann.page.mouse, ann.page.locator(".cg-shapes")
    for start, end, shape in [("g1", "f3", "line"), ("d5", "d5", "circle")]:
        await mouse.move(*await ann.point_at(start))
        await mouse.down(button="right")
        await mouse.move(*await ann.point_at(end))
        await expect(shapes.locator(shape)).to_have_count(1)
        await mouse.up(button="right")
    await ann.button("Flip the board (f)").click()
    await expect(shapes.locator("line, circle")).to_have_count(2)
    await ann.click_square("a5")
    await expect(shapes.locator("line, circle")).to_have_count(0)


async def test_a_flag_against_a_bare_king_is_shown_as_a_draw(sit):
    fen = "7k/8/8/8/8/8/Q7/K7 w - - 0 1"
    ann, _rival = await sit("BLACK", initialFen=fen, clock=None, maxSecondsPerMove=5)
    await expect(ann.prompt).to_have_text(re.compile("Draw½\N{EN DASH}½.*could not mate"))


async def test_the_computer_is_a_named_opponent_with_no_chat_and_an_instant_rematch(visit, log_in):
    ann = await visit()
    await ann.sign_up("Solo")
    other_tab = await log_in(username="Solo", password=PASSWORD)
    await other_tab.send(
        "CreateGameC2S",
        cpuOpponent=True,
        difficulty="EASY",
        ownColor="WHITE",
        initialFen=PROMOTING.format("w"),
    )
    await ann.page.wait_for_url(GAME_URL)
    await ann.connected()
    await expect(ann.page.locator(".player.black span.name")).to_have_text("Computer (easy)")
    await expect(ann.button("Chat")).to_have_count(0)
    await ann.button("Resign").click()
    await ann.button("Yes, resign").click()
    await expect(ann.prompt).to_contain_text("Computer (easy) won")
    await ann.button("Rematch").click()
    await expect(ann.page.locator(".player.white span.name")).to_have_text("Computer (easy)")


async def test_an_imported_game_shows_its_tags_and_its_result_as_given(server, visit, tmp_path):
    file = tmp_path / "old.pgn"
    file.write_text(
        '[Event "<i>Club</i> night"]\n[Date "1851.??.??"]\n[White "Solo"]\n[Black "B/C, d"]\n'
        '[Result "0-1"]\n\n1. e4 e5 0-1\n'
    )
    imported = await asyncio.to_thread(server.manage, "import_pgn", str(file))
    reader = await visit()
    await reader.open(f"/games/{imported.stdout.split()[0]}")
    await reader.sees_moves("e4 e5")
    await expect(reader.page.locator(".terms")).to_have_text("Imported · <i>Club</i> night · 1851")
    await expect(reader.prompt).to_contain_text("B/C, d won0\N{EN DASH}1")
    await expect(reader.page.locator(".player :is(a, .elo, .clock):visible")).to_have_count(0)
    await expect(reader.toasts).to_be_empty()
    await assert_accessible(reader.page)
