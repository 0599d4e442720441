"""Where students find the teacher's laptop."""

import os
import socket
from functools import cache

import psutil
import segno

# Set by `slopewalk --classroom` to this machine's address on the local network.
HOST_VARIABLE = "SLOPEWALK_CLASSROOM"


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a classroom first. Nothing is sent to find them."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (
            name.lower().startswith(("docker", "br-", "veth", "virbr", "vm", "vbox", "tun", "utun", "wg")),
            item.address,
        )
        for name, items in psutil.net_if_addrs().items()
        for item in items
        if name in up and item.family == socket.AF_INET and not item.address.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found, key=lambda item: item[0])]


@cache
def invitation(port: int, base_path: str) -> dict[str, str] | None:
    """The address to join at and its QR code, if this is a classroom."""
    host = os.environ.get(HOST_VARIABLE)
    if not host:
        return None
    address = f"http://{host}:{port}/{base_path.strip('/')}"
    return {"address": address, "code": segno.make_qr(address).svg_data_uri(light="white", omitsize=True)}


def announce(address: str) -> None:
    print(f"\nStudents join at {address}\n", flush=True)
    segno.make_qr(address).terminal(compact=True)
