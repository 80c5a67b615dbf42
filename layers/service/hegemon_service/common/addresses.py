"""Telling whether two requests came from one place, without keeping where that is."""

import ipaddress

from hegemon_service.platform.keyed import keyed_hash


def address_hash(source_ip: str) -> str:
    """Keyed, since a plain hash of an IPv4 address is undone by trying them all."""
    return keyed_hash("address", _network(source_ip))[:8].hex()


def _network(source_ip: str) -> str:
    try:
        address = ipaddress.ip_address(source_ip)
    except ValueError:
        return source_ip
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One household has a whole /64, and its devices move about in it.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
