import asyncio
from itertools import pairwise

from games.sockets.turnstile import PER_TURN, Turnstile


async def test_a_crowd_passes_in_order_and_a_few_at_each_turn_of_the_loop():
    turnstile, passed, counts = Turnstile(), [], [0]
    for number in range(50):
        turnstile.later(lambda number=number: passed.append(number))
    while len(passed) < 50:
        await asyncio.sleep(0)
        counts.append(len(passed))
    assert passed == list(range(50))
    assert max(after - before for before, after in pairwise(counts)) == PER_TURN
