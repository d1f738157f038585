"""A backgammon engine that misbehaves as told: python fake_sage.py MANNER LOG"""

import os
import sys
import time
from pathlib import Path

manner, log = sys.argv[1], Path(sys.argv[2])


def note(line):
    with log.open("a") as file:
        file.write(f"{os.getpid()} {line}\n")


def say(text):
    sys.stdout.write(text)
    sys.stdout.flush()


note("started")
say("\n")
for line in sys.stdin:
    note(f"asked {line.strip()}")
    if manner == "dies":
        os._exit(1)
    if manner == "hangs":
        time.sleep(120)
    while manner == "floods":
        say("la" * 500)
    say(manner.removeprefix("says:") + "\n")
