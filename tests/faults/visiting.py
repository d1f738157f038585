import asyncio

import psutil

from tests.support.client import Client, log_in


async def spread(cluster, count):
    """Guests, on each server in turn."""
    servers = cluster.servers
    return await asyncio.gather(*(log_in(servers[n % len(servers)]) for n in range(count)))


def workers_of(server):
    def is_worker(child):
        try:
            return "spawn_main" in " ".join(child.cmdline())
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_worker, psutil.Process(server.process.pid).children()))


async def on_each_worker(server):
    """A guest on each process of `serve --workers 2`: the other is held still meanwhile."""
    guests = []
    for other in workers_of(server):
        other.suspend()
        try:
            guest = await Client.connect(server.socket_url)
        finally:
            other.resume()
        guests.append(await guest.login(extended=True))
    return guests
