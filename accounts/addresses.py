from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings


def limit_key(address: str) -> str | None:
    """What per-address limits count this address as, or None if it is exempt from them."""
    with suppress(ValueError):
        ip = ip_address(address)
        if isinstance(ip, IPv6Address):
            ip = ip.ipv4_mapped or ip
        if any(ip in network for network in settings.TRUSTED_NETWORKS):
            return None
        # One IPv6 subscriber has a whole /64 to choose from.
        return str(IPv6Network((int(ip), 64), strict=False) if ip.version == 6 else ip)
    return address
