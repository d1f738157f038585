from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings


def limit_key(address: str) -> str | None:
    """What per-address limits count this address as, or None if it is exempt from them."""
    ip = _parse(address)
    if ip and any(ip in network for network in settings.TRUSTED_NETWORKS):
        return None
    return subscriber(address)


def subscriber(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    ip = _parse(address)
    if isinstance(ip, IPv6Address):
        return str(IPv6Network((int(ip), 64), strict=False))
    return str(ip or address)


def _parse(address: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(address)
    except ValueError:
        return None
    return ip.ipv4_mapped or ip if isinstance(ip, IPv6Address) else ip
