"""Small changes to valid input, which reach further into a parser than noise does."""

from copy import deepcopy

VALUES = [
    *(None, True, False, -1, 0, 1, 3, 25, 2**31, 2**70, -(2**70), 1.5, 1e300),
    *("", " ", "0000", "e2e4", "a\0", "\ud800", "a@b.c\r\nBcc: d@e.f", "ß²\u202e", "x" * 300),
    *("f" * 64, "f" * 128, "0001-01-01", "9999-12-31", "9999-12-31T23:59:59-23:59"),
    *([], [[]], [None], ["e2e4"], {}, {"d": ""}, {"type": []}),
]
PIECES = [
    *(bytes([byte]) for byte in b"\0\r\n\t \"'\\,;.-+*/%$?!()[]{}09Kk\xff"),
    *("²".encode(), "\u2028".encode(), b"9" * 30, b"9" * 5000, b"1e999", b"null", b"\\ud800"),
]


def damaged_bytes(data, random):
    for _change in range(random.randint(1, 3)):
        at, elsewhere = random.randrange(len(data) + 1), random.randrange(len(data) + 1)
        piece = random.choice([b"", data[elsewhere : elsewhere + 20], *random.sample(PIECES, 4)])
        data = data[:at] + piece + data[at + random.choice([0, 0, 1, 1, 2, 10]) :]
    return data


def damaged_json(value, random):
    """With one part, at any depth, replaced or removed."""
    value = deepcopy(value)
    if places := list(_places(value)):
        parent, key = random.choice(places)
        if random.random() < 0.1:
            del parent[key]
        else:
            parent[key] = deepcopy(random.choice(VALUES))
    return value


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
