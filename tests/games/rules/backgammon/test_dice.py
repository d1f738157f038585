"""The protocol's vectors, and the fairness of the dice."""

from collections import Counter
from itertools import pairwise, product
from random import Random

from games.rules.backgammon import dice, events, signing

FACES = range(1, 7)
# What chi-squared exceeds one time in a thousand, by the number of kinds counted.
LIMITS = {6: 20.52, 30: 58.30, 36: 66.62}


def test_the_hashes_of_the_protocols_vectors():
    h0 = signing.header_hash({"b": [1, None], "a": "é"})
    assert h0.hex() == "00c1f91493e254a51e1a4aa8435eba8d8d237e1fb992d2e2b59b36922fb194ab"
    h1 = signing.event_hash(h0, events.Take(n=1, ms=5, seat=0))
    assert h1.hex() == "7442c4e64f3d715f433a855e20c00a58913bff7e9610cf96f876a0be08945211"


def test_the_chain_of_the_protocols_vector():
    chain = dice.Chain(bytes(32), 4096)
    assert chain.tip == "f34fce81c22cd52be6ede2808cda3a2f269bb810d9b14bed56e3acaf9d6d1c35"
    assert chain.link(4096) == "00" * 32
    assert all(dice.follows(link, last) for last, link in pairwise(map(chain.link, range(130))))


def test_the_dice_of_the_protocols_vector():
    """Its first byte is 0xfc, which must be skipped."""
    inputs = bytes(32), ("01" * 32, "02" * 32), "8f" * 32
    assert dice.roll(*inputs) == (2, 2)
    assert dice.opening_roll(*inputs) == ((6, 5), 1)


def is_uniform(drawn, kinds):
    counts, expected = Counter(drawn), len(drawn) / len(kinds)
    assert set(counts) == set(kinds)
    return sum((count - expected) ** 2 / expected for count in counts.values()) < LIMITS[len(kinds)]


def test_the_dice_pass_a_chi_squared_test():
    """Only one party's link changes from roll to roll, which must be enough."""
    random = Random(1)
    h0, still = random.randbytes(32), random.randbytes(32).hex()
    links = [random.randbytes(32).hex() for _ in range(30_000)]
    rolls = [
        *(dice.roll(h0, (link, still), still) for link in links),
        *(dice.roll(h0, (still, link), still) for link in links),
        *(dice.roll(h0, (still, still), link) for link in links),
    ]
    pairs = list(product(FACES, repeat=2))
    assert is_uniform([face for roll in rolls for face in roll], FACES)
    assert is_uniform(rolls, pairs)
    across_rolls = [(earlier[1], later[0]) for earlier, later in pairwise(rolls)]
    assert is_uniform(across_rolls, pairs)
    openings = [dice.opening_roll(h0, (link, still), still)[0] for link in links]
    assert is_uniform(openings, [pair for pair in pairs if pair[0] != pair[1]])
