"""Where phones can reach this computer, from its own interfaces. Nothing here sends a packet."""

import ipaddress
import os
import re
import socket

from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import Phrase

EVERY_INTERFACE = "0.0.0.0"
THIS_COMPUTER = "127.0.0.1"
# What a hosted notebook has in its environment.
_HUB_SIGNS = (
    *("JUPYTERHUB_SERVICE_PREFIX", "JUPYTERHUB_API_URL", "JUPYTERHUB_USER", "BINDER_SERVICE_HOST"),
    *("COLAB_RELEASE_TAG", "KAGGLE_KERNEL_RUN_TYPE", "CODESPACES"),
)
_WIRELESS = re.compile(r"^(wl|en0$|ap\d)|wi-?fi|wireless|sem fio", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"docker|^br-|veth|virbr|vmnet|vmware|vbox|virtual|^u?tun|^tap|^wg|tailscale|vpn", re.IGNORECASE
)


def out_of_reach() -> Phrase | None:
    """Why this kernel cannot be on the class's network, if it cannot."""
    if IN_BROWSER:
        return Phrase("room.in_browser")
    return Phrase("room.on_a_hub") if any(sign in os.environ for sign in _HUB_SIGNS) else None


def addresses(host: str | None) -> list[str]:
    """The likeliest first: the Wi-Fi's, then a cable's, then those of a VPN or a virtual machine."""
    if host not in (None, EVERY_INTERFACE):
        return [str(host)]
    import psutil  # a browser-only kernel does without

    is_up = {name: status.isup for name, status in psutil.net_if_stats().items()}
    ranks = {}
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family == socket.AF_INET and is_up.get(name, True):
                address = ipaddress.ip_address(entry.address)
                is_unlikely = address.is_link_local or bool(_VIRTUAL.search(name))
                if not address.is_loopback:
                    ranks[entry.address] = (is_unlikely, not _WIRELESS.search(name), not address.is_private)
    return sorted(ranks, key=ranks.__getitem__) or [THIS_COMPUTER]


def is_this_computer_only(address: str) -> bool:
    return address in ("localhost", "::1") or address.startswith("127.")
