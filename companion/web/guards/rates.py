"""How often something may be done. docs/limits.md states the same figures."""

import threading
import time
from collections import Counter
from ipaddress import IPv6Address, IPv6Network

from ...games.interface import Problem


def network_of(address: str | None) -> str:
    """What counts as one address. One home has a whole IPv6 /64 to choose from."""
    try:
        parsed = IPv6Address(address or "")
    except ValueError:
        return address or ""
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


class TooOften(Problem):
    pass


class Rate:
    """At most `most` a minute for each key. All counts are dropped each minute, so memory stays small."""

    def __init__(self, most: int, message: str) -> None:
        self.most = most
        self._message = message
        self._lock = threading.Lock()
        self._minute_ends = 0.0
        self._counts: Counter[str] = Counter()

    def spend(self, key: str) -> None:
        with self._lock:
            if (now := time.monotonic()) >= self._minute_ends:
                self._minute_ends = now + 60
                self._counts.clear()
            if self._counts[key] >= self.most:
                raise TooOften(self._message)
            self._counts[key] += 1

    def refund(self, key: str) -> None:
        with self._lock:
            self._counts[key] = max(self._counts[key] - 1, 0)


class Rates:
    def __init__(self) -> None:
        self.wrong_codes = Rate(100, "limit.wrong_codes")  # For each address.
        self.new_tables = Rate(300, "limit.too_fast")  # For each address.
        self.imports = Rate(60, "limit.too_fast")  # For each address.
        self.posts = Rate(12_000, "limit.too_fast")  # For each device.
