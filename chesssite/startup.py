"""The start-up and shutdown that every server process shares."""

import asyncio
import logging
import os
import sys
from contextlib import suppress

from django.conf import settings
from django.db import connection
from django.urls import get_resolver

from accounts.mail import outbox, postman
from chesssite import garbage, hosts
from chesssite.monitoring import people
from chesssite.monitoring.watch import Watch
from games.live import chores
from games.live.worker import Worker
from games.puzzles import mail
from games.reviews.reviewer import Reviewer
from games.tournaments.director import Director

logger = logging.getLogger(__name__)
_postman = postman.Postman(hosts.origin_for_mail)
_reviewers: dict[Worker, Reviewer] = {}
_directors: dict[Worker, Director] = {}


async def start(worker: Worker) -> None:
    _raise_open_file_limit()
    # A thread that wants the interpreter waits this long for a busy one. At the default 5 ms,
    # one page being rendered would add that to each of a move's system calls.
    sys.setswitchinterval(0.001)
    # Done now, rather than during somebody's first request.
    get_resolver().check()
    hosts.own_names()
    garbage.collect_by_the_clock(worker)
    await worker.start(alone=not settings.REDIS_URL)
    _reviewers[worker] = Reviewer(worker)
    await _reviewers[worker].start(alone=not settings.REDIS_URL)
    _directors[worker] = Director(worker)
    await _directors[worker].start()
    if outbox.is_available():
        if not settings.REDIS_URL:
            await worker.writer.run(postman.take_over)
        _postman.start()
        worker.tasks.repeat(lambda: chores.aside(mail.queue_some), every_s=mail.INTERVAL_S)
    people.listen()
    Watch(worker).start()
    redis = "with" if settings.REDIS_URL else "without"
    logger.info("Worker %d started on %s, %s Redis.", os.getpid(), connection.display_name, redis)


async def stop(worker: Worker) -> None:
    _directors.pop(worker).stop()
    await _reviewers.pop(worker).stop()
    await worker.stop()
    await asyncio.to_thread(_postman.stop)
    logger.info("Worker %d stopped.", os.getpid())


def _raise_open_file_limit() -> None:
    """Each socket is an open file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # macOS reports a hard limit that it will not grant
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
