import asyncio
import json
import re

import msgspec
from playwright.async_api import expect

from games.rules.backgammon import actions
from tests.browser.axe import assert_accessible
from tests.support.gammon_client import GammonClient, start_match
from tests.support.matches import Contest

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], '<b>dropped.json'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}"""


async def test_a_chosen_or_dropped_record_is_checked(visit):
    contest = Contest(1).play_until(lambda contest: contest.match.count >= 20, eventful=0)
    contest.act(actions.Abandon(0))
    text = msgspec.json.encode(contest.sealed()).decode()
    page = (await visit(viewport={"width": 360, "height": 640})).page
    report = page.locator("#report")
    await page.goto("/backgammon/fair-dice/")
    await assert_accessible(page)
    await page.get_by_role("link", name="Check a record").click()

    async def choose(content):
        file = {"name": "match.json", "mimeType": "application/json", "buffer": content}
        await page.locator("[type=file]").set_input_files(file)

    await page.wait_for_load_state()
    await choose(text.encode("utf-8-sig"))
    await expect(report).to_contain_text(re.compile("not from this site.*Player 2 won", re.S))
    await assert_accessible(page)
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    record = json.loads(text)
    record["events"][3]["dice"][0] = record["events"][3]["dice"][0] % 6 + 1
    await page.evaluate(DROP, json.dumps(record))
    await expect(report).to_contain_text("Event 4: The dice are not those that the links give.")
    await expect(report).to_contain_text("<b>dropped.json")
    await assert_accessible(page)

    await choose(b"[" * 100_000)
    await expect(report).to_contain_text("more deeply nested")


async def test_a_match_played_here_is_checked_from_its_link(visit, server):
    ann, bob = [await GammonClient.connect(server.gammon_url) for _seat in range(2)]
    await asyncio.gather(ann.hello(), bob.hello())
    await start_match(ann, bob)
    await ann.send("abandon")
    sealed, _ = await asyncio.gather(ann.until("record"), bob.until("record"))
    for client in (ann, bob):
        await client.close()
    page = (await visit()).page
    await page.goto(f"/backgammon/check/?match={sealed['record']['header']['matchId']}")
    for finding in ("The record is sound", "It was sealed with this site's key"):
        await expect(page.locator("#report")).to_contain_text(finding)
